BEGIN TRANSACTION;
CREATE TABLE account (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	channel VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	CONSTRAINT uq_account_channel_address UNIQUE (channel, address), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_account_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "account" VALUES(1,1,1,'telegram','1001','alice');
INSERT INTO "account" VALUES(2,2,2,'telegram','1002','bob');
CREATE TABLE action (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	"key" VARCHAR NOT NULL, 
	batch VARCHAR NOT NULL, 
	turn_id INTEGER, 
	conversation_id INTEGER, 
	agent VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	app VARCHAR NOT NULL, 
	arguments JSON NOT NULL, 
	undoes INTEGER, 
	state VARCHAR NOT NULL, 
	doubt VARCHAR, 
	effect VARCHAR, 
	title VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	shown VARCHAR NOT NULL, 
	area VARCHAR NOT NULL, 
	undoable BOOLEAN NOT NULL, 
	told BOOLEAN NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	job VARCHAR NOT NULL, 
	reasons JSON NOT NULL, 
	restored BOOLEAN NOT NULL, 
	approval_id INTEGER, 
	grant_id INTEGER, 
	result VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	started DATETIME, 
	ended DATETIME, 
	CONSTRAINT fk_action_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_action_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "action" VALUES(1,'person:1',0,0,'["step:9"]',1,1,'',0,'13d37273d0bc82ba83b82655','step:10',5,1,'main','request','see to it','remember','memory','{"text":"The dog is called Rex"}',NULL,'done',NULL,'note','Keep a note','The dog is called Rex','','','',1,1,0,'','[]',0,NULL,NULL,'Remembered: The dog is called Rex','2027-01-04 02:04:03.316767','2027-01-04 02:04:03.371511','2027-01-04 02:04:03.391528');
INSERT INTO "action" VALUES(2,'person:1',0,0,'["step:9"]',1,1,'',0,'8ffe1459a3921e828d244f1b','step:10',5,1,'main','request','see to it','keep_lesson','memory','{"text":"Be brief","about":"x"}',NULL,'done',NULL,'note','Keep a lesson','Be brief','','','',1,1,0,'','[]',0,NULL,NULL,'Lesson kept: Be brief','2027-01-04 02:04:03.328584','2027-01-04 02:04:03.395380','2027-01-04 02:04:03.409358');
INSERT INTO "action" VALUES(3,'person:1',0,0,'["step:18"]',1,1,'',0,'7fdd5b40b6256acb121e337d','step:19',9,1,'main','request','see to it','write_file','files','{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true}',NULL,'done',NULL,'write','Create a file','notes/a.txt','absent','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','notes/',1,0,0,'','[]',0,1,NULL,'Saved notes/a.txt.','2027-01-04 22:04:03.966299','2027-01-04 22:04:04.096511','2027-01-04 22:04:04.138145');
INSERT INTO "action" VALUES(4,'person:1',1,0,'["step:21"]',1,1,'',0,'775a8d3f26af6c86c1eb0f2b','step:22',10,1,'main','request','see to it','read_file','files','{"path":"long.txt"}',NULL,'done',NULL,'read','Read a file','long.txt','','','',0,0,0,'','[]',0,NULL,NULL,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler 
[Characters 0 to 5733 of 17500. For more, call read_result(result=4, start=5733).]','2027-01-04 22:04:04.268382','2027-01-04 22:04:04.278917','2027-01-04 22:04:04.326588');
INSERT INTO "action" VALUES(5,'person:1',1,0,'["step:24","origin:1"]',1,1,'',0,'31493e882ae6552ddcfbce87','step:25',11,1,'main','request','see to it','search_documents','documents','{"query":"boiler"}',NULL,'done',NULL,'read','Search in documents','all your files','','','',0,0,0,'','[]',0,NULL,NULL,'[notes/a.txt]
The boiler was serviced in May.','2027-01-04 22:04:04.443250','2027-01-04 22:04:04.461339','2027-01-04 22:04:05.050787');
INSERT INTO "action" VALUES(6,'person:1',1,0,'["step:27"]',1,1,'',0,'c77922d718be44b5fdeb942d','step:28',12,1,'main','request','see to it','add_skill','skills','{"path":"reports"}',NULL,'done',NULL,'irreversible','Set up a skill','weekly-report (reports/SKILL.md)','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499','c5d6c7108dd810d019bc64b267f71ac35899e125020d2dbf270a102fefd487f9','',0,0,0,'','[]',0,2,NULL,'The skill weekly-report is set up.','2027-01-04 22:04:05.118119','2027-01-04 22:04:05.253170','2027-01-04 22:04:05.269286');
INSERT INTO "action" VALUES(7,'person:1',0,0,'[]',1,1,'',0,'def67666242c6d3b49749870','command:359b2246c1ce2b2a',NULL,NULL,'','command','/agent','set_agent','agents','{"name":"scout","persona":"Finds things out"}',NULL,'done',NULL,'irreversible','Set up an agent','scout','Finds things out
Skills: –
Tools: all
Model: the default, usual','4f7a8aaebf547df671c702b3c0f8556badfa405dbf3829365cc3b0df50493a7a','',0,0,0,'','[]',0,3,NULL,'The agent scout is ready. /agent use scout switches to it.','2027-01-04 22:04:05.351374','2027-01-04 22:04:05.431197','2027-01-04 22:04:05.457486');
INSERT INTO "action" VALUES(8,'person:1',0,0,'[]',1,1,'',0,'88fd64ec36957bf713f83670','command:b45823bf17ab3b0a',NULL,NULL,'','command','/run flow','run_workflow','team','{"name":"flow","inputs":"","when":""}',NULL,'done',NULL,'irreversible','Run a workflow','flow','10f7540ebd287344c7fc74518a0b4c1eb434b50b64fb3afbde49516bbb4a7619','e49326797ef7fa6143b7d1a3e9bb801630db42168585ea8865470c9dd8b5cf69','',0,0,0,'','[]',0,4,NULL,'Task 1 has begun. /tasks shows it.','2027-01-04 22:04:05.507265','2027-01-04 22:04:05.613418','2027-01-04 22:04:05.745767');
INSERT INTO "action" VALUES(9,'person:1',0,0,'["list_item:1","list_item:2"]',1,1,'',0,'806c9fc716f842e97fe5598e','command:64df0374c6c7bdfd',NULL,NULL,'','command','/list','add_to_list','lists','{"name":"shopping","items":["flour","yeast"]}',NULL,'done',NULL,'note','Add to a list','shopping','','','',1,0,0,'','[]',0,NULL,NULL,'Added to shopping: flour, yeast','2027-01-04 22:04:05.955268','2027-01-04 22:04:05.977196','2027-01-04 22:04:06.010309');
INSERT INTO "action" VALUES(10,'person:1',0,0,'[]',1,1,'',0,'6e9dae85d114794632312b7f','command:72fb74dc88ec0988',NULL,NULL,'','command','/connect safe','connect_account','accounts','{"service":"safe","credentials":1}',NULL,'done',NULL,'read','Connect an account','safe','','','',0,0,0,'','[]',0,NULL,NULL,'Connected Safe: attic.','2027-01-04 22:04:06.321611','2027-01-04 22:04:06.336573','2027-01-04 22:04:06.373568');
INSERT INTO "action" VALUES(11,'person:1',0,0,'[]',1,1,'',0,'e1e9735e53d9939514d84413','command:e9e7ed38962afad4',NULL,NULL,'','command','','forget','data','{"words":"(forgotten)"}',NULL,'done','stopped','irreversible','Forget','','','','',0,0,0,'','[]',0,5,NULL,'Forgotten.','2027-01-04 22:04:07.001644','2027-01-04 22:04:07.205471','2027-01-04 22:04:07.374572');
INSERT INTO "action" VALUES(12,'person:1',0,0,'[]',1,1,'',0,'85019efe2babde4dedb10ff3','command:a8e431510b339c3b',NULL,NULL,'','command','/remind in 2 days water the fern','set_reminder','reminders','{"when":"in 2 days water the fern","text":"water the fern","until_done":false,"only_me":false}',NULL,'done',NULL,'note','Set a reminder','water the fern','','','',1,0,0,'','[]',0,NULL,NULL,'Reminder set for Thu 2027-01-07 06:04:07 (Asia/Shanghai): water the fern','2027-01-04 22:04:07.594699','2027-01-04 22:04:07.609547','2027-01-04 22:04:07.641591');
INSERT INTO "action" VALUES(13,'person:1',1,0,'["step:34"]',1,1,'',0,'e5f0ecedac24f8be1747fc0a','step:35',16,1,'main','request','see to it','write_file','files','{"path":"waiting.txt","content":"approved after the upgrade","append":true}',NULL,'pending',NULL,'write','Create a file','waiting.txt','absent','7f7d9cd1607db45efb5ebf02f6967ed36fef3cd2e3c6d4efb41f4b2812d95712','/',1,0,0,'','[]',0,6,NULL,'','2027-01-04 22:04:07.721795',NULL,NULL);
CREATE TABLE agent (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	persona VARCHAR NOT NULL, 
	skills JSON NOT NULL, 
	tools JSON, 
	model VARCHAR NOT NULL, 
	preset VARCHAR NOT NULL, 
	removed BOOLEAN NOT NULL, 
	CONSTRAINT uq_agent_person_id_name UNIQUE (person_id, name), 
	CONSTRAINT fk_agent_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "agent" VALUES(1,'person:1',0,0,'[]',1,'scout','Finds things out','[]','null','','usual',0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE approval (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	card BLOB, 
	private BOOLEAN NOT NULL, 
	offers_always BOOLEAN NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	outcome VARCHAR NOT NULL, 
	expires DATETIME NOT NULL, 
	CONSTRAINT fk_approval_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_approval_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "approval" VALUES(1,1,1,'',0,NULL,0,1,0,'✅ Approved, from now on too. /revoke takes that back.','2027-01-05 22:04:03.987725');
INSERT INTO "approval" VALUES(2,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.171660');
INSERT INTO "approval" VALUES(3,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.375840');
INSERT INTO "approval" VALUES(4,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.552865');
INSERT INTO "approval" VALUES(5,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:07.091958');
INSERT INTO "approval" VALUES(6,1,1,'',0,X'62C6B074552A3738C237852F8BDCD92EBB1F355DF82BF720746781F4B17CED83B8A207DC5D3C82B63CF6B595BDC41DFAA6BA357844181F8B1BC98D4DF4782A4F4D188F10B56E22BB50F754ED1277C8232D76CBC481B4AC54181428D58F75D70F33143EF7C116A611736F5E88C17687472DD894D2954318AC8EC50A545A3B68B5C20C2C7668CA8F9060C61ACB7DB66592404B535AE86C3D85B07CBAEBAFBEEBB176EC746DA05B713135CEDBA11A9EC9C951DDFC57415D3CC35C3313FF77A52A3639D859A0ADF036EEE908E0D7D3964B0BE46C8F953003E3025233064AB76E07DA44B32DAAEF50EC0F8443D8FBF807B73BEFEF31C445C7F9DD0CC19230AE7F04DA3F2CE94F78FF40FC7C645577DB83CE2CF85173C1F194C412F11E8B6005D7C4578A12F803874A3BBFC1556FC2C8FD8CCF64E8C029AE70B05243767E3748F3352ED1C80AED2515CCB37E1C16CA7E1D98C1F2065BCF5AB139AECB8F64E265E17CE3BC181CDC47B6031F05187B1AE936ED80313667698CC6E29DA2F776053469B28ED9851920F02B777C9DB30853F68EC970D1909C9E8C56B4D1768C6B47B67918CB0C3EB3265B662F9E7C09FFCE65E9A8077F20077939DB4BD78370FBC187CAC8E8548C444310A948191B72B4A72FA18C108AE36AAE0BD1EC04AA447441F75B5191DC7D022C64705E53C774D47BBBEFF5993F6B476C66BEE293E5A92ED1C42678C2FC824FBC67A1CB37A50D01694CC54BEBF6A564F4CBD30B71E0F17862FCDE7A5C99814409763365B1201B87239C1F4859CB2013B547D6596C7388E59EA5B1E742490B3B31D797C1076968538F1AFF2706EE2B7F43399F8038DBE0E989E61BE430D69F13B7EE9989A2CC8399C71C11881DE0DA5C7443ABE7F42B0932FC',0,1,1,'','2027-01-05 22:04:07.736152');
CREATE TABLE artefact (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_artefact_task_id_name_version UNIQUE (task_id, name, version), 
	CONSTRAINT fk_artefact_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "artefact" VALUES(1,'person:1',1,0,'["stage:1"]',1,'a',1,'stage:1','drafted','2027-01-04 22:04:05.863949');
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DATETIME NOT NULL, 
	person_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	payload VARCHAR, 
	salt VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	previous VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	signature VARCHAR NOT NULL
);
INSERT INTO "audit" VALUES(1,'2027-01-04 02:00:00.587826',1,'admitted','','{"target": "1001", "person": 1, "via": "config"}','7e3963c20c7bd38ec29b11c1ea187055','6dc021382b238e430d93b0d6091da994fbbd889ab9cc7fdfb9b18b59f4b92144','','fb2191ed100a6e64625949fe67e082470eb3982d7d66a1403f5b8d66d99b60f7','bfc1363a3b1fd922ca70202176859bd86028aed335ea81c3a6d5db7c1c20b98af466fd1af33fc58ae34299e28d053a32297a28709f5868851fbb742d7309ca09');
INSERT INTO "audit" VALUES(2,'2027-01-04 02:00:00.594444',1,'admitted','','{"target": "1002", "person": 2, "via": "config"}','e745246477a4e341050395f9bb81e914','201209ba830aacd25bbb7fc370da5769e52c3f760cbaeb29854590aa844b4d8c','fb2191ed100a6e64625949fe67e082470eb3982d7d66a1403f5b8d66d99b60f7','2285d02f400b4c7f0c80a1bffa16b085d2b16dc8c20a6f4da5af66f67146a647','f240d527b6c63168974b8edda19d3e27aad797a7f456b038e56b3229eaaec532a440990963f7b377244b1fc00033c860cf971bf887b3166ee342c291050df20b');
INSERT INTO "audit" VALUES(3,'2027-01-04 02:00:00.594907',2,'admitted','','{"target": "1002", "person": 2, "via": "config"}','de9e9e46245ce5332a4fdcfc2711bb00','823f9f67ae5f26aea7f970e1986c41b4e1a08b3cb6fe54e75ed9d467c7a277ab','2285d02f400b4c7f0c80a1bffa16b085d2b16dc8c20a6f4da5af66f67146a647','1ec1f6d176021460357397fe36e5a7e8d1adc2c68b555edc6e036bb6ca9b8280','ad364541551ba04a387c483d42bbbe1e8b96ca5c493d5065a8748760b1d33a52d4954ccefb0c6715fe52dd0482dca8ff2a7256e1d64876a62ff282c845923800');
INSERT INTO "audit" VALUES(4,'2027-01-04 02:04:03.375494',1,'started','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 1, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDMsImV4cCI6MTc5OTAzMDA0MywianRpIjoiMSIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InJlbWVtYmVyIiwiYXJncyI6IjczODUzNDZiZjc4ZGUwMjc5OGU5Yjc5NGVjNmEzYWY5NmEyZjk1Y2Q1Yzg1YzJjYmQ0NjYxN2MxZDBiMDU0ZTYiLCJ1bmRvIjpmYWxzZX0.8ZEWDIXrW5FQH_24l1l4TjN_N8MsuIAhrZDmv6uLyBDUwsMKEkiPaDVlqa7cd6O_yJvmzTrybIrhRPrgO2-yBQ"}','e7ba6103451a8b37539091d9dd14df6f','8c83489ff768d599915c4949028a5713ac9ba6c76a365dd93969143770b3ee48','1ec1f6d176021460357397fe36e5a7e8d1adc2c68b555edc6e036bb6ca9b8280','ea88aa897a019f32e1baa6c0ffc1fedd972336daaa8216c7af41cd7040d7f95d','77bea85f0098b7dfb94507c3a49272e8f11e3b2cdc42cf19469f6d580666bb02a8f84724f6c6b664336b47cca957da8ce14ea948fe8ebb3df7eb8d8b9517c80c');
INSERT INTO "audit" VALUES(5,'2027-01-04 02:04:03.392857',1,'done','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 1, "by": "policy", "outcome": "Remembered: The dog is called Rex"}','afa3be5c48bb8022581f21d832f71150','a846aea1e918e4993a2ee10696578a9ba3d674f58891e03ab0b721c2c703141f','ea88aa897a019f32e1baa6c0ffc1fedd972336daaa8216c7af41cd7040d7f95d','81da48276435e148d7213afddb8123cc8fac48267e02a0c115d494a01c72b3fb','30673e7390858c2fda325fd7ba0aaa26abe2ea7ed19d4a93ddc712c5f9a326c0e8a85e6bc191ccb2ce18c61dfc4521360814cc2886c2b732a764c7b2a5cfbc0c');
INSERT INTO "audit" VALUES(6,'2027-01-04 02:04:03.396025',1,'started','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDMsImV4cCI6MTc5OTAzMDA0MywianRpIjoiMiIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImtlZXBfbGVzc29uIiwiYXJncyI6ImYxYjI0OTViNTkzYzJkNGIyZGUyMzE4M2MyYjUzY2JjYzI3NzY0OGFiMzkwNzNkNjhhNzg3N2JhODJjZGRjNGUiLCJ1bmRvIjpmYWxzZX0.pKq8ft-emuqcAbVyMu-i2gwsnXvYIJyLomQUdnAzgdVmVHJxhPqNI2Z8SIpgUXfMFcKuNpFXTtnML72xRnxfCw"}','b57b04510e33d71da2d0a2002ee97d49','10899304b628c61ed87662be76337743f81dda4f3e57f42a00d1a38ce5b19a6c','81da48276435e148d7213afddb8123cc8fac48267e02a0c115d494a01c72b3fb','ca6793ccc7b2bc4e86a3cb41f7e57b1b0a9978e6cf98c386fe249a1582dbcf18','223498eab1058271b17fe80fd0fafc19486970a2b17e5ca9b24f6ccaa1fd0dd649b789392d6e62e8aa8fca25d5ed65a96f248cf06a4f18b668cb27255b851d08');
INSERT INTO "audit" VALUES(7,'2027-01-04 02:04:03.410000',1,'done','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "outcome": "Lesson kept: Be brief"}','0cb1ddebae8673edbce04c7287b419b2','86f74c39863dc17057153920a7f2da41dc5bb068837657957e7e86294ce983c3','ca6793ccc7b2bc4e86a3cb41f7e57b1b0a9978e6cf98c386fe249a1582dbcf18','35ddf299a64efee62355e029905ae541484f4fd6d8d8a485e563954a5a8d1e2f','d265bb54d73feff57678bee06f2d680f00970519978e9654d08a375db8152b1870d47f334f91e0cd79a9f0ce43daf081b177dca7d47ddb4e1a79ecd62556cf0d');
INSERT INTO "audit" VALUES(8,'2027-01-04 22:04:03.999035',1,'asked','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3}','b40dfc255d00ea663b189839418965de','3dc297a34a7d93cda5f83906000b718af4527076ca93b374d50ea5746200a902','35ddf299a64efee62355e029905ae541484f4fd6d8d8a485e563954a5a8d1e2f','db95bd443986e2c99ce0089eca0eea87fce70e867162d9a9fe7a73a4912825bf','3c4bdb1d049c30d90ee371f4e6af72c59b8251519b1572ff5e7786401afbed4acc1cab60850f5674ccf901b13f18b3cac7cb829502f32fcc2150137337b85a02');
INSERT INTO "audit" VALUES(9,'2027-01-04 22:04:04.057036',1,'approved','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3}','7f5aa21e1b467d62b614defacbbcb6b3','8190182b406590a910dd986d16fa46a8a60655832f5d08f65fd2140688f65701','db95bd443986e2c99ce0089eca0eea87fce70e867162d9a9fe7a73a4912825bf','48ee323d49483ba20cfdeac86828a9cacfa0e29c64a2fb34343d050f21b3dc6f','4d05958b9b50d49c58785f9378b09e70fcb8b248a6139f21b4073a4cc2d96f343edb4464f88a047aa08b45ec6c53161207dea3218ccbd88cf4088c6cfaf5f201');
INSERT INTO "audit" VALUES(10,'2027-01-04 22:04:04.058904',1,'granted','write_file','{"target": "notes/", "where": "direct", "grant": 1}','5dabd4eb5ada095b9e799622c27df2cf','488c4401297115b50e23f470e4bda75c4055a0511fa59d532352bbe0821a7344','48ee323d49483ba20cfdeac86828a9cacfa0e29c64a2fb34343d050f21b3dc6f','5870a88fd9a3db32b3a92e15b694172003644719833c30a00c6098e11c4264e5','aa714d406b46127633f2046507048b0d76fa8928745ac423d4145d0e5d88b3becb987042cb54c0d0df245b3f3ac3d753dcffb04c6c9d5d83f92bd7d9ddb6ae0b');
INSERT INTO "audit" VALUES(11,'2027-01-04 22:04:04.097796',1,'started','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDQsImV4cCI6MTc5OTEwMjA0NCwianRpIjoiMyIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6IndyaXRlX2ZpbGUiLCJhcmdzIjoiMjM3M2I3MDNiYjAwYjE5YzViZTMzYmVmMDA4MjBjODFjYTI5Zjg2YzQzODRkZjE0MjNlNjViYzE4OWQzNDlkNSIsInVuZG8iOmZhbHNlfQ.5PqUngtvPs0pVqUaH44rzlfcxTPDQ09rqtDX2oMtNDy3mISpYgzaPD9hD_l0zjdpfacuZGWAsDQNzuODHPzUDA"}','ae9b921869178e9a76916db8521b8855','c339f0f57a66ed4ac36d2ea0131b1d865930e87a8f58f0ab7c4241db79eace57','5870a88fd9a3db32b3a92e15b694172003644719833c30a00c6098e11c4264e5','1d1d1ab41f840b90d8c9efd1c7c81239dfef13a436d738b32bf437af9cb9dc15','9c6ed408305c6250e7d5abd8e7cb1cb3b4f2d5dd04231eea9d8a922394fcac10d638d5d2243a7512ccb6f235f8776dae150b3bf96d302893fc26462c040a8405');
INSERT INTO "audit" VALUES(12,'2027-01-04 22:04:04.139041',1,'done','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3, "by": "button", "outcome": "Saved notes/a.txt."}','90d3bb78d1b325c0ce59b613746d7f02','a07a83474c1cc5f7d35c7d9274348d45f77d6a2cf358200e9c0d28abdf4ab57b','1d1d1ab41f840b90d8c9efd1c7c81239dfef13a436d738b32bf437af9cb9dc15','50d197bf451ba8cdbb1c180d58d5098ad7e03be49019918c292d3137284f8b79','fd19720862237fbcf61752e992f98d514dc0233f26157dce2bdbcec17f01d34a84752eb941c6c4f52cd2852384b1d1a81102020db660fa037879b16af922660c');
INSERT INTO "audit" VALUES(13,'2027-01-04 22:04:04.334672',1,'done','read_file','{"target": "long.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 10, "action": 4, "by": "policy"}','d166fcaad1bb5480574ea1e73dbd27bf','599477102d1d31a5fbfccf3658c258a6cab4cc93167aae1d5d61654567a21886','50d197bf451ba8cdbb1c180d58d5098ad7e03be49019918c292d3137284f8b79','1a8dc9f7fa5084717f927521c7e6c3d9afade5901f3fbe4088fef1a4ada4b2fc','485a171735267ce410048aba038f48647a38ae533fb2a735518630763a363e4ff9c47d018d07920547be0985553f561ce81a761986e1248166b711a13283d00f');
INSERT INTO "audit" VALUES(14,'2027-01-04 22:04:05.051710',1,'done','search_documents','{"target": "all your files", "where": "direct", "why": "request", "note": "see to it", "app": "documents", "agent": "main", "turn": 11, "action": 5, "by": "policy"}','ebc7472a087292fb8f7cf3814c7c3269','759ea00331cc7b0b3658ff7d09b1b094c963b6ed063588509e17449bf18b5a92','1a8dc9f7fa5084717f927521c7e6c3d9afade5901f3fbe4088fef1a4ada4b2fc','55c9745c106ac35bf17d6c218b755abca44167ab20230d40eb550b036b489110','793d87129602a5e6be83f55c8349df11c1f071c33f542a0079a53eb99ea9e448558bb4b171da334bd03507b4370c0fdd7f89330dae59d78c170031b74841c600');
INSERT INTO "audit" VALUES(15,'2027-01-04 22:04:05.177325',1,'asked','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6}','21235b5bff066fb5a81a42a47bdfbedf','87d8e2067277c7ae26c528618db10e89f66682648fd286a398ed52292269814d','55c9745c106ac35bf17d6c218b755abca44167ab20230d40eb550b036b489110','6a51c977ddafa304ad0d5eb4b731bf2f669661e2836b8a0340e4ad561fa28591','b62f5829cafb511c80a3fc099a328a141b998736c94ed94fa1ded722ece9d1391b7c59eaaa3ec8efdefb2967dcdef9fe98f490972e398dc9f2901a1f653c5903');
INSERT INTO "audit" VALUES(16,'2027-01-04 22:04:05.223191',1,'approved','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6}','818944f0b5d610e691d1bcdae7d520f7','3f3e8f3f0bbd10d135d59df307ac2128da8e6ca2f20aa146f34070ac66e55239','6a51c977ddafa304ad0d5eb4b731bf2f669661e2836b8a0340e4ad561fa28591','0dd1beeceb4f9175c61fbe4a90307ec43dab5c2984a5c7e5261189b763d46caa','b6fa79b4a527bf5f20f26afcdce0fe2bf7d5e76326dc4bd0fddbf5fefbd2c88ffc4bf5ae67823159ae7108631b2d1d7ad3860fb018b2a2499da8fd0138556d08');
INSERT INTO "audit" VALUES(17,'2027-01-04 22:04:05.253915',1,'started','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiNiIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImFkZF9za2lsbCIsImFyZ3MiOiJmNTc4YjIwNjliOWI1MGNhOTJhMjIyNzI2NGE1ZDMxYmRlYzFhMGIyZGFjMGEzMTRhNzQ3ODQ2MjMwZTc3YTM1IiwidW5kbyI6ZmFsc2V9.kgTkPkCnzSuHd-yJf4IMoBUIJF1o9kc8YJcT7UL8HaoYmKHcDfMmgeFFIfi-eggWqg5lKKObCAIRdIdDQHVtAA"}','7fd19c96ea35257c3973facd714cc1d0','289b65cd2cc4c261b078725fde6855702ba3bc23349e2fa976323324ab7ff1bc','0dd1beeceb4f9175c61fbe4a90307ec43dab5c2984a5c7e5261189b763d46caa','726b7e7210f374a806e3eb7c40c0aba132c809e4f5977ae19c3484135ba1809f','af731ee9957a6f68c90fd600aeecb2c0984bd2097a9e154ec3487612d1b4dac5150716748ceb65e6aa75e6107450e1e2df8cf1cfd8d2344a19099e9fb89d450d');
INSERT INTO "audit" VALUES(18,'2027-01-04 22:04:05.269902',1,'done','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6, "by": "button", "outcome": "The skill weekly-report is set up."}','d5b8927d1b1f8f0646b82db44d767b50','c7b8fb67a4dcfb0c25a2ea835a48fee678d07d5ffc78af53cc9f6b367217b0eb','726b7e7210f374a806e3eb7c40c0aba132c809e4f5977ae19c3484135ba1809f','41f005c8017f77ad38007f33df1ca4ed33f639dc1c327da1cc23dadce126a00e','dd1e00075e7b341eb15e774e3b94aec21323676415166ae749cae6b958d86a10e40e76e87da7dee19594b87fca243a1c6e4cc729e50c8f8e5bdba49aac9ba100');
INSERT INTO "audit" VALUES(19,'2027-01-04 22:04:05.377087',1,'asked','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7}','6d2209b88ad28a22efbf64b680ecb59f','7d2611d5d84994fb95dfb05dd11ea3085802ad7e9462d1cd251546dc9f8ab46d','41f005c8017f77ad38007f33df1ca4ed33f639dc1c327da1cc23dadce126a00e','b2a2aa9e8ea204310c1af6143724aa16841a34417a41441f1559214f7902d34e','bb18984195f3017cd8f842544b32fde7b89623f17dd0e12db3a45d0e3c4ed03d261f785f17dbde723ea2ed230662dbafbbb59f2edf423ee65efe558d3259e107');
INSERT INTO "audit" VALUES(20,'2027-01-04 22:04:05.407014',1,'approved','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7}','10f32a0b557859832ca336ca5ed0ae1f','33b4071adccfcde9ae680567222e133399526209dda5276c8d65efd870f5515c','b2a2aa9e8ea204310c1af6143724aa16841a34417a41441f1559214f7902d34e','c1ac785c58a8adf08fe39202470f037c1e11fa8822592e0e9e11591ccdb44bfb','44b8bec7c56d7d851363213f7a6013d46cb7010cebb9f917522960cabb46dd3a5732bedd15f120735fba11e9cdc95ae2c10f0c685253bd5d4ad67b46dfcb220d');
INSERT INTO "audit" VALUES(21,'2027-01-04 22:04:05.432130',1,'started','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiNyIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9hZ2VudCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9hZ2VudCIsImFyZ3MiOiI4NDhjOGNmYTc1ZTYzZTFlOTMxZDQ5MmRmZGE1NWMxYTQxNjI0Nzg1YmQzZmZhZDI0MjQ4Njc5YjljMWQ4NDJmIiwidW5kbyI6ZmFsc2V9.UDOV4VJNgWn1J8HOU--42Yd6fsAlLQLWwvvf7ZUyApl-XpPKah8keJA6Rdgd0goC_zRGd4N5O1Nac-ywC3XIDw"}','84f61070828693342d7f2a2f8eed846e','3889119f0db09bf70ac754d1e5a62a6b453fcb5569159aa52ce5f66ed6c50fcc','c1ac785c58a8adf08fe39202470f037c1e11fa8822592e0e9e11591ccdb44bfb','04ec8a68e03de61b22c998da0c7c4839a92d015dc98bfb4a3502a144c01521fe','fa1ef76eeec3d5ff29bdfd76b733b97abd01308e266c1411c45bade4eece9622bffc660ea4ffe4423cb88a2551b46c2d7c24df7296b20de5d4a4565049d16003');
INSERT INTO "audit" VALUES(22,'2027-01-04 22:04:05.458170',1,'done','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7, "by": "button", "outcome": "The agent scout is ready. /agent use scout switches to it."}','2948a3dfff7a3b89bd14af6bcec4f266','009163fb7d312f3f120b78befb2f39fab2d41957b80bff2f0d04bcb41807c93a','04ec8a68e03de61b22c998da0c7c4839a92d015dc98bfb4a3502a144c01521fe','3bb6e222480fd7fb30f6bf737017c5cef3f07b099969a6adcfe16419190c9b90','b40c9ede659cbf13fc52435c68ac56da2034cddd8defd4628aa06814418d16662c46698858d48d097b40e953d86f6e87e163b6be6f36e0d4b69bcb3a56395c0a');
INSERT INTO "audit" VALUES(23,'2027-01-04 22:04:05.554029',1,'asked','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8}','20626cf03d6608f0897743526bbb60ec','74fc1779f6c205957d5c1ae215f09b488841d1bd3bbce4eaa0d0e5d6b1f18d75','3bb6e222480fd7fb30f6bf737017c5cef3f07b099969a6adcfe16419190c9b90','afda2a8808a849067365930495ce3d5204dfd32df0714f92b38ef38d5396c061','bb7ce470ecf97730a8f52de6257f6f8be6dbec8c6c3722ff13f65c26b6b1fef85d4f823ea2524858e5120b146ed268b13ea9368bd2f70aacc44ba037fe679209');
INSERT INTO "audit" VALUES(24,'2027-01-04 22:04:05.578971',1,'approved','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8}','981ce259a143b8e3ed8b8adab6a1ac78','5398176a3c1bb1af0b6570d712f71288bc3e90d79bfd49878c51055a595e5f30','afda2a8808a849067365930495ce3d5204dfd32df0714f92b38ef38d5396c061','4f1eb52e33444cb13b3d4618f3107be901733bb31743304c1283c7b0b2e38ab8','6118c134beeb7a1544650660ff2e5cd4775dd9e3b71e7a93b33b842b452801fd255ae92b9659ee52acaf13d8be37d4bb49ed98b2c5e03d13eeb3b44f6af6bb01');
INSERT INTO "audit" VALUES(25,'2027-01-04 22:04:05.614310',1,'started','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiOCIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9ydW4gZmxvdyIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InJ1bl93b3JrZmxvdyIsImFyZ3MiOiIzY2Y0MjQyMjYxMmMwNjc0NzdjMDZkYzY5N2RhZTFlNmRhMjljMmU2NzMyMTk2MjMyMmQ0NTA3ZTI4YWZmOWE2IiwidW5kbyI6ZmFsc2V9.OznkSdL3obZV5hqHehuXejzbhq_lAE6ko8BhSWojnBqeCOWdzuoLWVEEOIFtys4ThMAqBCPwvBiRAgBHXDdsAw"}','f21127063b1788977fbd671d9155b057','501c9dc261f06e6cb3205c51152991b16c283e59af03899a6daa81661e3a1f9b','4f1eb52e33444cb13b3d4618f3107be901733bb31743304c1283c7b0b2e38ab8','08d6c6f66a95f3091797f7e2b785eb57d4ac3ce2ecc55cd93a28cf016c25d757','e4a8a404108d08cc668ac694cce574a3a388e98a82c6105f8368628c293faeefbc9c60ceca258d2b93f781aca0d5574964ba90ea0470f5529091a83c2ae6ae00');
INSERT INTO "audit" VALUES(26,'2027-01-04 22:04:05.746649',1,'done','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8, "by": "button", "outcome": "Task 1 has begun. /tasks shows it."}','307bd2cc898ef3e825edd1d67c87ceec','9f91a2093671d09f576252faa75d5d599a61bee3aaf136a5d044e303fc414f25','08d6c6f66a95f3091797f7e2b785eb57d4ac3ce2ecc55cd93a28cf016c25d757','a9a7411dd29fcfabf5558caaa194d93b12e54d46d679254ed66071b698153272','db09b2095a5adfd0a2700f22da556075436b6e6dab86aa64b40e5ba536c3fb69f61bac85f93c0ae79b5295ffd7d05f13d3d0399fc8a88ce6f01195efa6fbc50d');
INSERT INTO "audit" VALUES(27,'2027-01-04 22:04:05.978043',1,'started','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 9, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiOSIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9saXN0Iiwid2hlcmUiOiJkaXJlY3QiLCJ0b29sIjoiYWRkX3RvX2xpc3QiLCJhcmdzIjoiODk3NThmODI4MTlhYmY4MmE4ODQ4YmQxMWJiMDcwZGYyY2Q2YjJhODRlNDFiYmYzOTJlOGFjMjZhNjMyOWQxNSIsInVuZG8iOmZhbHNlfQ.dNqW4RFhbGZ8t5R-OedfPIlrsKbAMeC7XlatoDVEfWF8NrxKsCra9MPahHlf3EbFjbtovuskdCo3qZ3HCRJRAg"}','1a9ba29e53322b5dd94f32547e628ff8','39d907bbda829387333daf9c701f816b3e21e83bfe85d17530b0beeb19c89162','a9a7411dd29fcfabf5558caaa194d93b12e54d46d679254ed66071b698153272','bcf96f1d1d8b769d32be229a375d16fd8f4268052957da4dd6b337120fbf0dbe','c46708423ab822f8f05e5fe8743662feed5db5fd7b860f4629a9fc4f5e2f80d78c4bc93acfe3031e5968644d136a444b7cd2b0674a61406d5d75802769e9620f');
INSERT INTO "audit" VALUES(28,'2027-01-04 22:04:06.011017',1,'done','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 9, "by": "policy", "outcome": "Added to shopping: flour, yeast"}','487527774beeb07960ab162f4eed8954','18ba70c96b7b53afb040165f488eec85f164fa2cedc7bdda4b9fc984bcfdef28','bcf96f1d1d8b769d32be229a375d16fd8f4268052957da4dd6b337120fbf0dbe','d0aea98c2203233e5f39ce0443538fbc7007a953dd2620a6de7077775324b529','d3ee129d98ecb6bd4fd8a0f7c9ac494c376bf3ba5eb764beb2ba516797548b8a10a06f3849de5c43cfcccbb342d3d6354fc1491a96dd4f1770ee914c53daf90b');
INSERT INTO "audit" VALUES(29,'2027-01-04 22:04:06.071355',1,'blocked','send_to_cloud','{"target": "app:mail"}','d808f6d7e917f785c5ab8bc8c505c50e','342349e53f140a8e0497f683c29a6fa169fc8af4142a9a07bbcffeb6aa58757d','d0aea98c2203233e5f39ce0443538fbc7007a953dd2620a6de7077775324b529','30763b9c74aa996b5abcea44d9e2cfe1242c32619b2e238ce9b65135707e6da5','22b5015a873a4cd4291dbb0fe727504d5599813c2947ea0a1c8a8aa3ec578f63bc8d32fd9bbfea72d0cb2bb3dccec4426c155860325b5ff72541db5ed695340c');
INSERT INTO "audit" VALUES(30,'2027-01-04 22:04:06.141903',1,'blocked','','{"target": "questions from Bob"}','b04d1078ffa87e0fb44d64a1ffeaa7b7','9ad3c75b6291638e977983851c4627023a1016883360fb554475b925cf1db058','30763b9c74aa996b5abcea44d9e2cfe1242c32619b2e238ce9b65135707e6da5','0f2f9c14b6223052625058246520ee28c81e7160c6282eb9ab3761e2ef80af91','a09435a14c6b34c96c2a14879ab32f443f5bbb6518b405063b41a18a8e2ece0b2993328c6f01b283a09c2e8fcced57f2037b3e7d940e850b9256261093d5e603');
INSERT INTO "audit" VALUES(31,'2027-01-04 22:04:06.144234',1,'blocked','','{"target": "reminders from Bob"}','2afdb9768d10beb1d66cf2ccaaf37067','8d1b0ec8ffd930000c08b06e908cb9ec9d2f7ed63499e50a09ed33d38b3bdca4','0f2f9c14b6223052625058246520ee28c81e7160c6282eb9ab3761e2ef80af91','0721b52b6ccdc9f5f717bf6163e721ea4ee78c614945524fe4f14f4d0a45e8c0','fd7197176c7c56400ae15af9e303055b8bfeeafa158f6bd5960dab2366b08ca71a7263b9f33e17bb1a9d7cc6369c09d3f8ada84ff62de324efbddbc2fd862c09');
INSERT INTO "audit" VALUES(32,'2027-01-04 22:04:06.183129',1,'granted','share','{"target": "mcp.home → Bob"}','995a71e8070938455c77efa4b7bd3921','d02d9e06faca5d1dbeeb9fca0ff359281eeee484946ed0deea4909a9130e94df','0721b52b6ccdc9f5f717bf6163e721ea4ee78c614945524fe4f14f4d0a45e8c0','b957b2b4123061897523b82ddde817daca61125c90b20ccb9c5578b6b1122fe4','f3e26a25eee3d16d2805f676735b528fa1cf5b66b3b9158e12d3fa8f99239634f83833d4889336c0023e8cbd2ad7dd03aa3dec5b93ede3015248012f3657c401');
INSERT INTO "audit" VALUES(33,'2027-01-04 22:04:06.183841',2,'granted','share','{"target": "mcp.home"}','95caa9084c5640b6c1e49fa1112beaa2','81be11984dc4269c6dd0b09c93d6257b9a613c445be3cf9bd94c3aedba704d00','b957b2b4123061897523b82ddde817daca61125c90b20ccb9c5578b6b1122fe4','ff092e4866db3499aeca8bf33a4229476d2a1dcebb15434a7593b26eae7ca100','00a073ff873427e83ccdc86663e4e095d932fa9c6d6ae36345d417516c0477a046d8397a0c026912c50b8bb20408a23a38981111ea9e0532ad37a6db404b590c');
INSERT INTO "audit" VALUES(34,'2027-01-04 22:04:06.224720',1,'invited','','{}','e00244830b874ef4139083458330d8d7','78140ea9abd32e3aa6979c9090d0696a4b96b92cacdf99d32fdf7b1ccacad321','ff092e4866db3499aeca8bf33a4229476d2a1dcebb15434a7593b26eae7ca100','7661321edd6590a4b468420d218a1f7a30fef6deb35e71e2c9498f5b901d59d2','1cec3693f1fd4b120a6fe669ffd6a2dcf71c3dbef684ee6b4c024ed73fb8da2738b9b1c9639eaa62efd67b595bf96fd9365ea96ba981f1ae47236eae09070700');
INSERT INTO "audit" VALUES(35,'2027-01-04 22:04:06.374340',1,'done','connect_account','{"target": "safe", "where": "direct", "why": "command", "note": "/connect safe", "app": "accounts", "action": 10, "by": "policy"}','1ff18befe5a6c0ce2e6abcc469ab7502','d63582173055fc3f49c1ceb961979f4612efb9d2bec09c847f1c1c0113d68b43','7661321edd6590a4b468420d218a1f7a30fef6deb35e71e2c9498f5b901d59d2','c370f50868909704bf4ea7e99585c1343465deaf622476b053320217ce5ba7f2','c3781be74422597e6fdff4577baed8486c69abd069b875f254a422df8814fd9654c377401f920933e11513bcb3bf80c653d4e9e413543ad8a6240f6f7f778905');
INSERT INTO "audit" VALUES(36,'2027-01-04 22:04:06.513851',1,'blocked','','{"target": "web"}','8457956263500a3b6b505d330ea41c48','7ede0334f754febe4319233e1bc8ded0600b066b5785489ceebb9785894068c8','c370f50868909704bf4ea7e99585c1343465deaf622476b053320217ce5ba7f2','f5daa45906f6604585fd9ca61be36a529e02f410cf45a318000892aed2fe0a30','38679e0539b4c12cc73108ce567321243e5c0d082e9e0521c4a59bc3c7d0f238df9346af8ac5b8d7f8c0dda77b6c9f786adf352aa261868e406d82292c0d2006');
INSERT INTO "audit" VALUES(37,'2027-01-04 22:04:07.097919',1,'asked','forget',NULL,'','9422f127b9edcdafa9d209b42dec0f9527799e692088d09720c9a9743e17e641','f5daa45906f6604585fd9ca61be36a529e02f410cf45a318000892aed2fe0a30','3e637dd84ebd18fe7ff55e284f479cd15f12dfdab337a383cbeaf682dbfc1f34','f51f683437bc5187a5fba703b1e433f633399113d230677f733a9be0bcf3253f496b0c105beee102a08eeef0f8991fa7c576f9acb5f08b2ee027701041d71900');
INSERT INTO "audit" VALUES(38,'2027-01-04 22:04:07.124326',1,'approved','forget',NULL,'','d0b31bac3ef48e435d2af32946da9b73598797ede9090a227be275ae8354d5c7','3e637dd84ebd18fe7ff55e284f479cd15f12dfdab337a383cbeaf682dbfc1f34','82fabb70cff061bde5f2ca043f57481773fb21d758a807f5b2d2e981503ba368','e13460a49c328429153280a6fefbf8d0f3748bacc0e5713f864dd53d096ffbde7384685fa72e39cfcdb4fac47b83d223e56cc40f31dbabf535aa2a3a15d48005');
INSERT INTO "audit" VALUES(39,'2027-01-04 22:04:07.206457',1,'started','forget',NULL,'','861a872aa45dc7f1a21024fd7c1dd519f884c353b51e7fde519c0f79915f0d12','82fabb70cff061bde5f2ca043f57481773fb21d758a807f5b2d2e981503ba368','e34ff436f3c7887377a44af400925f280a2e603b53abbc106e999006c8c13562','014dd93217ae3f8b69751695cead0fe83985d008c3eac27310be8122cf3b0930f00dc42e6c5b2556276ff8693a0ad6c69478fae666df0b36691c3158d4616f0b');
INSERT INTO "audit" VALUES(40,'2027-01-04 22:04:07.365075',1,'erased','','{"entries": [37, 38, 39]}','7a1bad5867aa8f2aa9ed859ce303e957','fdb7aee860e342e22d18bfeb1dc163ed2c98674e7c22d1109f9db23ecc8653ed','e34ff436f3c7887377a44af400925f280a2e603b53abbc106e999006c8c13562','a71eca7e5f7f3316c7b2e47faecb6a72756ae2559df541a8f3edc8b2c0ed097a','d2c9bfc0775a9815f8ae70cf1f5cb8314932f0b73edd461f7d5523626cb0fa5b8784b4afaaf9f743c5372d7ab68421344fd9e7971158d9109c0f4a10cc65390e');
INSERT INTO "audit" VALUES(41,'2027-01-04 22:04:07.375379',1,'done','forget','{"where": "direct", "why": "command", "app": "data", "action": 11, "by": "button", "outcome": "Forgotten."}','80efc4c2fff44b2c3bf0cd1010daa509','7948cf19aede6c1e2b23db6c5bebda4ed74a21870548e491036b26499475080d','a71eca7e5f7f3316c7b2e47faecb6a72756ae2559df541a8f3edc8b2c0ed097a','dc9f6e248a92415f7a92d65556d8f440b570975827a15fd24867d6efc5255509','ee217157b8899fb914d0aa81f6bddb2acff3557108577e46f9b16a948aaac358529a5d8a56d8ca3b467589a1a82615cceb244b9f7f3674e835af6c25dd651a0a');
INSERT INTO "audit" VALUES(42,'2027-01-04 22:04:07.610683',1,'started','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 12, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDcsImV4cCI6MTc5OTEwMjA0NywianRpIjoiMTIiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvcmVtaW5kIGluIDIgZGF5cyB3YXRlciB0aGUgZmVybiIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9yZW1pbmRlciIsImFyZ3MiOiJhYzNjOThmZjVhZjVhMTE1MzRjZGU0MTNkYmNlYzcxNGU1ZjRjMmQ0NWFiNmQ0NjZiNmM1YWY3MzNhOWIyYmQ2IiwidW5kbyI6ZmFsc2V9.QA7xnlfrVpAUhmXOCobGEy_IFJSTSaA9S3jqr8x2aaVlDGZVvrO0P4kHrQgHejyzVewNn7CxDLj3bKh-hTyOAQ"}','f8eb5c478250101c8ee1d583ebf359ee','b32a8aed2996471e3831fc7cb8ee5c672f50c8349b1bd4d4a4021cd84e663195','dc9f6e248a92415f7a92d65556d8f440b570975827a15fd24867d6efc5255509','7393ff5a6e57f37ad38902bae4b1a0772e9cabe7ce34e8e723e3039c1c6a0306','666eb8ae41673d8c2a0bd2c0416ceba056730c9feb6e567e687014ee2120895772b88a640b3112330f1726380c4f5d21bb86c08458f77201ab0907cb2edaa306');
INSERT INTO "audit" VALUES(43,'2027-01-04 22:04:07.642468',1,'done','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 12, "by": "policy", "outcome": "Reminder set for Thu 2027-01-07 06:04:07 (Asia/Shanghai): water the fern"}','41f9f059ede216cdb0e449eda0e7eb54','f047034ef5aa2e09a1bc317eb435186195113d34926a12c35d6075bdea34ed3f','7393ff5a6e57f37ad38902bae4b1a0772e9cabe7ce34e8e723e3039c1c6a0306','cd210357a0d1d9a18f5b41012d72eaf02ef7d045107656cfe2f2f9cf75a0af3d','ee2c047c82ec465e1942936f646f75ea72f2ccc5d794b442cbbd86f2d46927f09bbfa34d98a0adf3c5c434cc68cf7baffd1ac45a75f50020dc0ff46e00e0a508');
INSERT INTO "audit" VALUES(44,'2027-01-04 22:04:07.741828',1,'asked','write_file','{"target": "waiting.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 16, "action": 13}','e8b8e3546a282922fec05796316d54e8','f0a34f4b0bfb0d99007d7f2b511d6c664e7e0afd543bd032054f17606774b119','cd210357a0d1d9a18f5b41012d72eaf02ef7d045107656cfe2f2f9cf75a0af3d','66a28a19ab1b298148d178d37c698b89afc01c006daa7060ee529e0ed5df566f','541c9d5d023176f96a4a2e618b3e0c8b2baa7243f6795053cd03e1d69d27021e119eaef140e5e79e2b45f68f647a3aadf4690a0fe7ac7ba11e2dbb376de13f04');
CREATE TABLE ban (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	app VARCHAR NOT NULL, 
	data VARCHAR NOT NULL, 
	CONSTRAINT uq_ban_person_id_app_data UNIQUE (person_id, app, data), 
	CONSTRAINT fk_ban_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "ban" VALUES(1,1,'web','');
CREATE TABLE chat (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	is_group BOOLEAN NOT NULL, 
	title VARCHAR NOT NULL, 
	admitted BOOLEAN NOT NULL, 
	has_held BOOLEAN NOT NULL, 
	keeps_days INTEGER NOT NULL, 
	CONSTRAINT uq_chat_channel_address UNIQUE (channel, address)
);
INSERT INTO "chat" VALUES(1,'telegram','1001',0,'',0,0,0);
INSERT INTO "chat" VALUES(2,'telegram','1002',0,'',0,0,0);
INSERT INTO "chat" VALUES(3,'telegram','-1005000',1,'Team',0,0,0);
CREATE TABLE chore (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	job VARCHAR NOT NULL, 
	due DATETIME NOT NULL, 
	zone VARCHAR NOT NULL, 
	mark INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	CONSTRAINT uq_chore_person_id_job UNIQUE (person_id, job), 
	CONSTRAINT fk_chore_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "chore" VALUES(1,1,'facts','2027-01-04 22:07:07.658018','Asia/Shanghai',11,0);
INSERT INTO "chore" VALUES(2,1,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',3,0);
INSERT INTO "chore" VALUES(3,1,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(4,1,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(5,2,'facts','2027-01-04 22:07:07.658018','Asia/Shanghai',6,0);
INSERT INTO "chore" VALUES(6,2,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',6,0);
INSERT INTO "chore" VALUES(7,2,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(8,2,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
CREATE TABLE connection (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	service VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_connection_person_id_service_name UNIQUE (person_id, service, name), 
	CONSTRAINT fk_connection_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "connection" VALUES(1,1,'safe','attic',X'D8AB8262E58E3D9EBF4915BE8DACAAEC35DAD5D24E787788DF9160DF9217238B50A2F6C59618F0851371D2045F9D56AC94BF0391232BACB81D7102E4E1F7CA61AC5BCC2A7CA8DD1033498D872D3D77B9E4AEB1EB6E695F','2027-01-04 22:04:06.355237');
CREATE TABLE conversation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	agent VARCHAR NOT NULL, 
	bound BOOLEAN NOT NULL, 
	for_tasks BOOLEAN NOT NULL, 
	era INTEGER NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	CONSTRAINT uq_conversation_chat_id_topic_person_id_agent_for_tasks UNIQUE (chat_id, topic, person_id, agent, for_tasks), 
	CONSTRAINT fk_conversation_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_conversation_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "conversation" VALUES(1,1,1,'',0,'main',0,0,2,0,0);
INSERT INTO "conversation" VALUES(2,2,2,'',0,'main',0,0,0,0,0);
INSERT INTO "conversation" VALUES(3,1,3,'',1,'main',0,0,0,0,0);
INSERT INTO "conversation" VALUES(4,1,1,'',0,'main',0,1,0,0,0);
INSERT INTO "conversation" VALUES(5,1,1,'',0,'writer',0,1,0,0,0);
CREATE TABLE credentials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_credentials_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
CREATE TABLE document (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	"key" VARCHAR NOT NULL, 
	folder VARCHAR NOT NULL, 
	stamp VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	passages INTEGER NOT NULL, 
	unread INTEGER NOT NULL, 
	cut BOOLEAN NOT NULL, 
	CONSTRAINT uq_document_scope_key UNIQUE (scope, "key")
);
INSERT INTO "document" VALUES(1,'person:1/documents',0,0,'[]','7416ba07b1f97ff813e98daab3b3b01c58b5e9fd56c6c35aacef6f768c095f3d','person:1','31 1798212234559833388 1798212234570966986','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','text',1,0,0);
CREATE TABLE embedding (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	place BIGINT NOT NULL, 
	model VARCHAR NOT NULL, 
	vector BLOB NOT NULL, 
	CONSTRAINT uq_embedding_scope_place UNIQUE (scope, place)
);
CREATE TABLE episode (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	"key" VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	app VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	thread VARCHAR NOT NULL, 
	used DATETIME NOT NULL, 
	archived BOOLEAN NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	place BIGINT, 
	tags JSON NOT NULL, 
	summary VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	terms BLOB NOT NULL, 
	CONSTRAINT uq_episode_scope_key UNIQUE (scope, "key"), 
	CONSTRAINT uq_episode_scope_place UNIQUE (scope, place)
);
INSERT INTO "episode" VALUES(3,'person:1',0,0,'["step:3"]','step:3','2027-01-04 02:00:02.994390','chat','Alice','1:','2027-01-04 02:00:02.994390',0,0,482922902073638913,'[]','I live in Porto','I live in Porto',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(4,'person:1',0,0,'["step:4"]','step:4','2027-01-04 02:00:03.016974','agent','main','1:','2027-01-04 02:00:03.016974',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(5,'person:1',0,0,'["fact:1"]','fact:1','2027-01-04 02:00:02.994390','fact','','','2027-01-04 02:04:03.106574',0,1,482922902073639168,'[]','me · lives in: Porto (“I live in Porto”)','me · lives in: Porto (“I live in Porto”)',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(6,'person:2',0,0,'["step:5"]','step:5','2027-01-04 02:04:03.151836','chat','Bob','2:','2027-01-04 02:04:03.151836',0,0,482922966766583808,'[]','我的储物柜是 4417 号','我的储物柜是 4417 号',X'8973205691E8FFFF6E5F004BE60100007FA8C578CB0A0000506763E75011000079CB1FD9E4E9FFFFB945C71B5C660000740C396C31A9FFFF');
INSERT INTO "episode" VALUES(7,'person:2',0,0,'["step:6"]','step:6','2027-01-04 02:04:03.190582','agent','main','2:','2027-01-04 02:04:03.190582',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(8,'group:3',0,0,'["person:1","step:7"]','step:7','2027-01-04 02:04:03.225710','chat','Alice','3:','2027-01-04 02:04:03.225710',0,0,482922966766583808,'[]','the printer needs toner','the printer needs toner',X'763316AE04E1FFFF228A14A54C570000B298F0B6A5700000');
INSERT INTO "episode" VALUES(9,'group:3',0,0,'["person:1","step:8"]','step:8','2027-01-04 02:04:03.250439','agent','main','3:','2027-01-04 02:04:03.250439',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(10,'person:1',0,0,'["step:9"]','step:9','2027-01-04 02:04:03.291329','chat','Alice','1:','2027-01-04 02:04:03.291329',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(11,'person:1',0,0,'["step:9"]','13d37273d0bc82ba83b82655','2027-01-04 02:04:03.385740','remember','Alice','','2027-01-04 02:04:03.385740',0,1,482922966766583808,'["unasked"]','The dog is called Rex','The dog is called Rex',X'85423DCC3CECFFFF5AAC488189620000D2601527C5560000A4A0E08503210000');
INSERT INTO "episode" VALUES(12,'person:1',0,0,'["step:11"]','step:11','2027-01-04 02:04:03.430286','agent','main','1:','2027-01-04 02:04:03.430286',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(14,'person:2',0,0,'["episode:6"]','insight:6-6','2027-01-04 02:04:03.151836','insight','','','2027-01-04 22:04:03.595103',0,0,482922966766584064,'[]','Intent: Plan a trip Files changed: – Decisions: L…','Intent: Plan a trip
Files changed: –
Decisions: Lisbon
Lessons: –
Patterns: –
Open items: train',X'DCC7C0B95028000081EEA94D33C3FFFF5C61034A8D0700009F3542D361A5FFFF6C66A63CBC85FFFF19CC28EF3D260000FCE3ACD575D8FFFF8A17868DA63300005FA48A5D6C7C00008BA0ADCC769AFFFF702E540ABD2800003373AD244FFDFFFF');
INSERT INTO "episode" VALUES(15,'person:2',0,0,'["step:12"]','step:12','2027-01-04 22:04:03.635589','chat','Bob','2:','2027-01-04 22:04:03.635589',0,0,482942294119415808,'[]','0 the cat sat the cat sat the cat sat the cat sat…','0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'095F7EB214FAFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(16,'person:2',0,0,'["step:13"]','step:13','2027-01-04 22:04:03.669726','agent','main','2:','2027-01-04 22:04:03.669726',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(17,'person:2',0,0,'["step:14"]','step:14','2027-01-04 22:04:03.704106','chat','Bob','2:','2027-01-04 22:04:03.704106',0,0,482942294119415809,'[]','1 the cat sat the cat sat the cat sat the cat sat…','1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'08F0AA39BCEBFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(18,'person:2',0,0,'["step:15"]','step:15','2027-01-04 22:04:03.739191','agent','main','2:','2027-01-04 22:04:03.739191',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(19,'person:2',0,0,'["step:16"]','step:16','2027-01-04 22:04:03.812823','chat','Bob','2:','2027-01-04 22:04:03.812823',0,0,482942294119415810,'[]','2 the cat sat the cat sat the cat sat the cat sat…','2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'A9E76E2AE40400001E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(20,'person:2',0,0,'["step:17"]','step:17','2027-01-04 22:04:03.863045','agent','main','2:','2027-01-04 22:04:03.863045',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(21,'person:1',0,0,'["step:18"]','step:18','2027-01-04 22:04:03.931768','chat','Alice','1:','2027-01-04 22:04:03.931768',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(22,'person:1',0,0,'["action:3"]','action:3','2027-01-04 22:04:04.139466','files','main','','2027-01-04 22:04:04.139466',0,0,482942294387851264,'["write_file"]','Create a file: notes/a.txt. Saved notes/a.txt.','Create a file: notes/a.txt. Saved notes/a.txt.',X'ACBE7C62E32B00009F3542D361A5FFFFE90EE2E026750000BEF4763427310000235154F514480000DE35B2D462D2FFFF');
INSERT INTO "episode" VALUES(23,'person:1',0,0,'["step:20"]','step:20','2027-01-04 22:04:04.198884','agent','main','1:','2027-01-04 22:04:04.198884',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(24,'person:1',0,0,'["step:21"]','step:21','2027-01-04 22:04:04.242747','chat','Alice','1:','2027-01-04 22:04:04.242747',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(25,'person:1',1,0,'["step:23"]','step:23','2027-01-04 22:04:04.366175','agent','main','1:','2027-01-04 22:04:04.366175',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(26,'person:1',0,0,'["step:24"]','step:24','2027-01-04 22:04:04.407596','chat','Alice','1:','2027-01-04 22:04:04.407596',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(27,'person:1/documents',0,0,'["origin:1"]','1:1:0','2027-01-04 22:04:05.041570','person:1','','1','2027-01-04 22:04:05.041570',0,0,482942294656286720,'["/a"]','The boiler was serviced in May.','The boiler was serviced in May.',X'0CFAE8F11DAEFFFFDBED03490A090000AB0BA0C823E8FFFF');
INSERT INTO "episode" VALUES(28,'person:1',1,0,'["step:26"]','step:26','2027-01-04 22:04:05.069993','agent','main','1:','2027-01-04 22:04:05.069993',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(29,'person:1',0,0,'["step:27"]','step:27','2027-01-04 22:04:05.092006','chat','Alice','1:','2027-01-04 22:04:05.092006',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(30,'person:1',1,0,'["action:6"]','action:6','2027-01-04 22:04:05.270218','skills','main','','2027-01-04 22:04:05.270218',0,0,482942294656286720,'["add_skill"]','Set up a skill: weekly-report (reports/SKILL.md).…','Set up a skill: weekly-report (reports/SKILL.md). The skill weekly-report is set up.',X'11476D521E8DFFFFC877393DA3DBFFFFD69B70BB44E9FFFF88A35B401925000095E13AD5DED6FFFF522B5583C0DDFFFF');
INSERT INTO "episode" VALUES(31,'person:1',1,0,'["step:29"]','step:29','2027-01-04 22:04:05.306009','agent','main','1:','2027-01-04 22:04:05.306009',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(32,'person:1',0,0,'["action:7"]','action:7','2027-01-04 22:04:05.458506','agents','','','2027-01-04 22:04:05.458506',0,0,482942294656286976,'["set_agent"]','Set up an agent: scout. The agent scout is ready.…','Set up an agent: scout. The agent scout is ready. /agent use scout switches to it.',X'11476D521E8DFFFFBD03F66A4B050000B31E2C1A381400006C354BF47892FFFF0F3318A8C3D3FFFF0E87B0AE984C0000');
INSERT INTO "episode" VALUES(33,'person:1',0,0,'["action:8"]','action:8','2027-01-04 22:04:05.747059','team','','','2027-01-04 22:04:05.747059',0,0,482942294656287232,'["run_workflow"]','Run a workflow: flow. Task 1 has begun. /tasks sh…','Run a workflow: flow. Task 1 has begun. /tasks shows it.',X'C6D34B3E82A4FFFF629D7B2DFD580000134B3A45816F000043179CB8F3FCFFFF08F0AA39BCEBFFFF2216FB38F5CBFFFFF542BA338284FFFF');
INSERT INTO "episode" VALUES(34,'person:1',1,0,'["stage:1"]','task:1','2027-01-04 22:04:05.883875','team','flow','','2027-01-04 22:04:05.883875',0,0,482942294656287488,'[]','flow drafted','flow
drafted',X'134B3A45816F00002D5EAAFAC2120000');
INSERT INTO "episode" VALUES(35,'person:1',0,0,'["step:34"]','step:34','2027-01-04 22:04:07.687668','chat','Alice','1:','2027-01-04 22:04:07.687668',0,0,NULL,'[]','see to it','see to it',X'');
CREATE TABLE event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	event VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	payload BLOB, 
	handled BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_event_channel_event UNIQUE (channel, event)
);
INSERT INTO "event" VALUES(1,'telegram','42:5000','telegram:1001',NULL,1,'2027-01-04 02:00:02.761105');
INSERT INTO "event" VALUES(2,'telegram','42:5001','telegram:1001',NULL,1,'2027-01-04 02:00:02.955493');
INSERT INTO "event" VALUES(3,'telegram','42:5002','telegram:1001',NULL,1,'2027-01-04 02:00:02.986565');
INSERT INTO "event" VALUES(4,'telegram','42:5003','telegram:1002',NULL,1,'2027-01-04 02:04:03.138382');
INSERT INTO "event" VALUES(5,'telegram','42:5004','telegram:1001',NULL,1,'2027-01-04 02:04:03.210429');
INSERT INTO "event" VALUES(6,'telegram','42:5005','telegram:1001',NULL,1,'2027-01-04 02:04:03.277578');
INSERT INTO "event" VALUES(7,'telegram','42:5006','telegram:1002',NULL,1,'2027-01-04 22:04:03.623052');
INSERT INTO "event" VALUES(8,'telegram','42:5007','telegram:1002',NULL,1,'2027-01-04 22:04:03.683098');
INSERT INTO "event" VALUES(9,'telegram','42:5008','telegram:1002',NULL,1,'2027-01-04 22:04:03.794426');
INSERT INTO "event" VALUES(10,'telegram','42:5009','telegram:1001',NULL,1,'2027-01-04 22:04:03.917720');
INSERT INTO "event" VALUES(11,'telegram','42:5010','telegram:1001',NULL,1,'2027-01-04 22:04:04.034686');
INSERT INTO "event" VALUES(12,'telegram','42:5011','telegram:1001',NULL,1,'2027-01-04 22:04:04.224637');
INSERT INTO "event" VALUES(13,'telegram','42:5012','telegram:1001',NULL,1,'2027-01-04 22:04:04.396648');
INSERT INTO "event" VALUES(14,'telegram','42:5013','telegram:1001',NULL,1,'2027-01-04 22:04:05.084585');
INSERT INTO "event" VALUES(15,'telegram','42:5014','telegram:1001',NULL,1,'2027-01-04 22:04:05.213935');
INSERT INTO "event" VALUES(16,'telegram','42:5015','telegram:1001',NULL,1,'2027-01-04 22:04:05.320604');
INSERT INTO "event" VALUES(17,'telegram','42:5016','telegram:1001',NULL,1,'2027-01-04 22:04:05.345747');
INSERT INTO "event" VALUES(18,'telegram','42:5017','telegram:1001',NULL,1,'2027-01-04 22:04:05.398216');
INSERT INTO "event" VALUES(19,'telegram','42:5018','telegram:1001',NULL,1,'2027-01-04 22:04:05.487400');
INSERT INTO "event" VALUES(20,'telegram','42:5019','telegram:1001',NULL,1,'2027-01-04 22:04:05.570038');
INSERT INTO "event" VALUES(21,'telegram','42:5020','telegram:1001',NULL,1,'2027-01-04 22:04:05.946424');
INSERT INTO "event" VALUES(22,'telegram','42:5021','telegram:1001',NULL,1,'2027-01-04 22:04:06.029831');
INSERT INTO "event" VALUES(23,'telegram','42:5022','telegram:1001',NULL,1,'2027-01-04 22:04:06.061869');
INSERT INTO "event" VALUES(24,'telegram','42:5023','telegram:1001',NULL,1,'2027-01-04 22:04:06.111176');
INSERT INTO "event" VALUES(25,'telegram','42:5024','telegram:1001',NULL,1,'2027-01-04 22:04:06.165414');
INSERT INTO "event" VALUES(26,'telegram','42:5025','telegram:1001',NULL,1,'2027-01-04 22:04:06.213456');
INSERT INTO "event" VALUES(27,'telegram','42:5026','telegram:1001',NULL,1,'2027-01-04 22:04:06.237726');
INSERT INTO "event" VALUES(28,'telegram','42:5027','telegram:1001',NULL,1,'2027-01-04 22:04:06.286233');
INSERT INTO "event" VALUES(29,'telegram','42:5028','telegram:1001',NULL,1,'2027-01-04 22:04:06.309781');
INSERT INTO "event" VALUES(30,'telegram','42:5029','telegram:1001',NULL,1,'2027-01-04 22:04:06.394183');
INSERT INTO "event" VALUES(31,'telegram','42:5030','telegram:1001',NULL,1,'2027-01-04 22:04:06.454911');
INSERT INTO "event" VALUES(32,'telegram','42:5031','telegram:1001',NULL,1,'2027-01-04 22:04:06.500567');
INSERT INTO "event" VALUES(33,'telegram','42:5032','telegram:1001',NULL,1,'2027-01-04 22:04:06.892619');
INSERT INTO "event" VALUES(34,'telegram','42:5033','telegram:1001',NULL,1,'2027-01-04 22:04:07.114163');
INSERT INTO "event" VALUES(35,'telegram','42:5034','telegram:1001',NULL,1,'2027-01-04 22:04:07.456694');
INSERT INTO "event" VALUES(36,'telegram','42:5035','telegram:1001',NULL,1,'2027-01-04 22:04:07.676547');
CREATE TABLE fact (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	subject VARCHAR NOT NULL, 
	relation VARCHAR NOT NULL, 
	object VARCHAR NOT NULL, 
	quote VARCHAR NOT NULL, 
	node VARCHAR NOT NULL, 
	edge VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	cues VARCHAR NOT NULL, 
	span VARCHAR NOT NULL, 
	priority INTEGER NOT NULL, 
	confidence FLOAT NOT NULL, 
	hold VARCHAR NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	offered BOOLEAN NOT NULL, 
	witnesses JSON NOT NULL, 
	since DATETIME NOT NULL, 
	until DATETIME, 
	used DATETIME NOT NULL
);
INSERT INTO "fact" VALUES(1,'person:1',0,0,'["episode:3"]','me','lives in','Porto','I live in Porto','me','live','porto','live','one',0,0.85,'current',0,0,'{}','2027-01-04 02:00:02.994390',NULL,'2027-01-04 02:04:03.095661');
CREATE TABLE grants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	tool VARCHAR NOT NULL, 
	area VARCHAR NOT NULL, 
	context VARCHAR NOT NULL, 
	used DATETIME NOT NULL, 
	used_in INTEGER, 
	revoked BOOLEAN NOT NULL, 
	CONSTRAINT fk_grants_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "grants" VALUES(1,1,'write_file','notes/','direct','2027-01-04 22:04:04.057982',9,0);
CREATE TABLE invitation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR NOT NULL, 
	for_owner BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_invitation_digest UNIQUE (digest)
);
INSERT INTO "invitation" VALUES(1,'1163a3709cc355cf11556df8d1d6da41c25ac794bb4a1c3e5fcab18ac619a5b5',0,'2027-01-04 22:04:06.219022');
CREATE TABLE lesson (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	author VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	about VARCHAR NOT NULL, 
	category VARCHAR NOT NULL, 
	severity VARCHAR NOT NULL, 
	use VARCHAR NOT NULL, 
	offered BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_lesson_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "lesson" VALUES(1,'person:1',0,0,'["step:9"]',1,'Alice','Be brief','x','correction','normal','active',0,'2027-01-04 02:04:03.400165');
CREATE TABLE letter (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	payload BLOB, 
	"key" VARCHAR NOT NULL, 
	about VARCHAR, 
	shown BLOB, 
	revises INTEGER, 
	message VARCHAR NOT NULL, 
	is_edit BOOLEAN NOT NULL, 
	removes VARCHAR NOT NULL, 
	parts_sent INTEGER NOT NULL, 
	stage VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_letter_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_letter_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "letter" VALUES(1,1,1,'',0,NULL,'82da88cc4ec25d386cca5407',NULL,NULL,NULL,'101',0,'',1,'sent','2027-01-04 02:00:02.935624');
INSERT INTO "letter" VALUES(2,1,1,'',0,NULL,'3d87ca05f9356613aa6bb085',NULL,NULL,NULL,'103',0,'',1,'sent','2027-01-04 02:00:02.966416');
INSERT INTO "letter" VALUES(3,1,1,'',0,NULL,'f8b5c5f18be49c3f0266d75f',NULL,NULL,NULL,'105',0,'',1,'sent','2027-01-04 02:00:03.017450');
INSERT INTO "letter" VALUES(4,2,2,'',0,NULL,'78b8d1dc9a66dee6ed2852a5',NULL,NULL,NULL,'107',0,'',1,'sent','2027-01-04 02:04:03.191017');
INSERT INTO "letter" VALUES(5,1,3,'',1,NULL,'c710b580bd4067dd65a5defc',NULL,NULL,NULL,'109',0,'',1,'sent','2027-01-04 02:04:03.251022');
INSERT INTO "letter" VALUES(6,1,1,'',0,NULL,'0c22266e294efdb79a2eb827',NULL,NULL,NULL,'111',0,'',1,'sent','2027-01-04 02:04:03.431869');
INSERT INTO "letter" VALUES(7,2,2,'',0,NULL,'1706facdfc68836eac7d27ee',NULL,NULL,NULL,'113',0,'',1,'sent','2027-01-04 22:04:03.670193');
INSERT INTO "letter" VALUES(8,2,2,'',0,NULL,'380cb256a0dd146fbf1d287d',NULL,NULL,NULL,'115',0,'',1,'sent','2027-01-04 22:04:03.739709');
INSERT INTO "letter" VALUES(9,2,2,'',0,NULL,'2ac8c0cc10f79a190b270bce',NULL,NULL,NULL,'117',0,'',1,'sent','2027-01-04 22:04:03.863539');
INSERT INTO "letter" VALUES(10,1,1,'',0,NULL,'37a3c77200038c1f68259df6','approval:1',X'E6A89D08F39BA192233D24E0BE5CA7FF435D788911D2DFBCC838872AB3D7B50ECDF75759F86A70A27B6A56FD5881AC615FAB81184BF3B2BFFB3509AA21E8AA28C3992CF29A96888F23921BF662BE3874803C7DA141C05DE3958F6F4AFFAB092FEA0546B53BC2D5156D37A1C492B74FD4A4E2A133E5FE26F2284B84AC254074664C0AAEB6B7709A0CE662DA412284C4DFE40A8888DF8679B1D0148768BCE9B65F74C555DD292A0BCD2506B32FF2A269B892EB1C596293EB9E15268017C71A537CDD3C0AF5C2D4687A58B644874932309AB6AA57EC381708D1C18FB4BF070B53417A6B200DDA317615407091CB5CA138E45E437D9F1EFC9968703090772F54055F26C861DFDA2D3AF54985D925578F24B9EAD55894EF19232B27C8D54A347F043D5FD4A18075D5457E4662EB93697F863B53317C3020A169D5140BFC31E2BCACA3C916FA3D71B75A21DE934F714BF7157674A2EFB018AF4BEC4502666C6B75E33CEAE1384624661B105C59E8B87887C7377C1D87643E5554A1EB9A043759E945C49AAD8A5E3EE185CF70644B30FA2A80066FAF9E6FCA5264F999871A72684944B535999D036B103E3710643C12C1C7FE418518827FBF6F73C5C98DE66FB727259A323EC1F9C02BE7808A03',NULL,'119',0,'',1,'sent','2027-01-04 22:04:03.999592');
INSERT INTO "letter" VALUES(11,1,1,'',0,NULL,'2dbaab5579069cdb64dd2794',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:04.071013');
INSERT INTO "letter" VALUES(12,1,1,'',0,NULL,'f291dac4784397ff5fef1289',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:04.151390');
INSERT INTO "letter" VALUES(13,1,1,'',0,NULL,'5bc906e8a6e3b638cba84ac6',NULL,NULL,NULL,'121',0,'',1,'sent','2027-01-04 22:04:04.199323');
INSERT INTO "letter" VALUES(14,1,1,'',0,NULL,'5bf1dee67f4963c859e2b7fd',NULL,NULL,NULL,'123',0,'',1,'sent','2027-01-04 22:04:04.366640');
INSERT INTO "letter" VALUES(15,1,1,'',0,NULL,'ebc7e8b4836d645d1c141946',NULL,NULL,NULL,'125',0,'',1,'sent','2027-01-04 22:04:05.070339');
INSERT INTO "letter" VALUES(16,1,1,'',0,NULL,'de57e379e70fd1f1602f7957','approval:2',X'65F283DA91BBB083EE9545D0BE4A8238017AD1B4A4A27BE583D15DE8EBF3B8FD9054A0C9FAFBD8830F371F3F5F6D4C49BE8CA5A1E3196B8AAB8E5B2AC169AB724021AD0F13F7A81191F6F61CCD716C1EFE682274A19691D635FEA94D109773321EFBB9394CE50C12C72BEB6BBA9329297AB158F080E2334CB4124AF12A6CC664D7087CB5CEF46EA4D19BD5AE66418919EC979DBE0CCAF266B09F400A368188854B16A6B058B8FE74A413384242FFAB65716ACFC12DFAC10A9ED206FFDA2941E55250CB9498F5823C69E6516706663ACA7321B7EE235E14D7EAB26E973A63CD1DC479A1F51C6BA91CD44B07F8F2DE7ED037329E4F374FC4E0285C9468834BF5F31631303877B1DD58832AF1C0F6366351EC671B1EB2F51F4BD9127A7F370E241B4B175246F516A173275E28133EFB426F950B8843EEB7518C0AB0BABBC5D281A750263EC7DEC6BB8899E7FF6A702CC042D52457DF209945B0C658BD2F1F527222ED2B71726E691227EB71E4C60099C7C9D7180CC5890081F79071037EAB1830A5A0B739A7C5F51B6E65F26C9DD1E016B86F8CCD8F9DD82CBB04A1FE8E7B8D889864718AD8666042047E4211E1EC70163179AB803D1DBAEB8CC944C831AE326DB7F67D5B4C566961DD56A9C88F78EE64E3FCA5CEEA80DCF92F205FF546BD713EB07229E1BF2E96F2D5E6D4E0E60DDF8337BC3ACDAD8D96265FDC15E428A190F7E2A7BBB2E4A322678208D0305AF3D3DE55A6698B4854260882E190A5A753284519B1D1814C9B71841FA48A0621622A555891181B1AB8BB3A8A7C7AC8C712D1A6701272974D36FC89B4D7C0EFAEA871D7BC1F5F5EBA987ADBC270C750024A42CE3697BD568F5D3DFD2B38D00A5AA819821C98BF133EFDAA6FB67D17F19FEED9AD2138183670FBCFC4E124B9F69BD13AA277DD9BFCACF20B7B8BEEDD592CC69D7DD88757FAA19357190F1BC05C57B02D0383BF41C2F56B6BA833017B348C669AA7ACB22D43B03938D629CD9F04218D',NULL,'127',0,'',1,'sent','2027-01-04 22:04:05.177926');
INSERT INTO "letter" VALUES(17,1,1,'',0,NULL,'19d078c991baff0449787a34',NULL,NULL,16,'127',1,'',1,'sent','2027-01-04 22:04:05.228740');
INSERT INTO "letter" VALUES(18,1,1,'',0,NULL,'e319d367501cc6e78f6ae8bf',NULL,NULL,16,'127',1,'',1,'sent','2027-01-04 22:04:05.271260');
INSERT INTO "letter" VALUES(19,1,1,'',0,NULL,'14446acb4e21e40f16dbfb49',NULL,NULL,NULL,'129',0,'',1,'sent','2027-01-04 22:04:05.306390');
INSERT INTO "letter" VALUES(20,1,1,'',0,NULL,'08dfd9cdef429a46f47de5ef',NULL,NULL,NULL,'131',0,'',1,'sent','2027-01-04 22:04:05.327831');
INSERT INTO "letter" VALUES(21,1,1,'',0,NULL,'2354ae66304303378f9f4f66','approval:3',X'1BECCFBBD7240E4CAEC89188F240E6114034A0E082A4DE31CC617D4F75F0C3679B25910109DCFBDE8422B4D2AE01B48AA56F45D47E21178547A038ECB4FAFCBA97AB75F79375E95C57BFCB3149166804BB5D71684D87A2BA269CDC156B6EC186EBA1405E1B841C4FA4FDBB34E9BDA89178F444ED4FF4CC0D545900872B4424ECD96C958CAC2DE165EE8C1AA355CC75A2F78E510283CD5CB698909389F86E9A233171DE58219267830AF1B36027DC7CD390023CB1C4E9F4DF41BFF92532D4786CF43F8E754B01A44977A4FDE782285B43C87618DCAD7335CE16388F757CE8A656BA8A3424BBF15F13BAAADFCF7095659780FE358607F7551826A820599A9B27E12514C6BFA03206AD6F6B6616C97439CEE751ACCB87CD0F66D47F7A2213A41C3B70DE77F0070EF3BF40A24E859C13F98DF8FDE2914BA5ECE54C565752C83019C4878251D22F1AA37FCFE109928AF34EF65BA6C631DD6C185D45FAC145718A5DF05D927BA03F7F7016E4F9512597D89EDD81C7184134BA0B2281357C9EE7BB7A05583C18F62D94ACD74BB4441992D0D01856A22DD0FC3930AC431160002F7E6DB7691A815A1744A8DD2BF94C731765654F11BF83893A9ABEDC28799309529EDF143D8088788B277817F15F7DD043D12F1832017B6597',NULL,'133',0,'',1,'sent','2027-01-04 22:04:05.377673');
INSERT INTO "letter" VALUES(22,1,1,'',0,NULL,'7b1fb348c68c8bebec3b86ce',NULL,NULL,21,'133',1,'',1,'sent','2027-01-04 22:04:05.408162');
INSERT INTO "letter" VALUES(23,1,1,'',0,NULL,'9fec09e17adf6d5d95290dec',NULL,NULL,21,'133',1,'',1,'sent','2027-01-04 22:04:05.459536');
INSERT INTO "letter" VALUES(24,1,1,'',0,NULL,'cb4a5a7083f9ab40caa0cb7b','approval:4',X'3782B22840E1FCF2249F8CFA5253D47656C1EBDC4488B45F630936CFE95575C0BF88520281C13DDB3334EF8BCC07C0BBB614945561A7CF9EED2A8B6A064EA2CC039CC25860D81B0312AD5A150E0103796539F23F8BF90DB4B21C227F54C60A031E1456906321BE0C0BC92B76B644A158EACBCD797C441B38097DA5EE1F288DBD9D4E26E998D1A3DECE13A14F4147B2113090F54F10276B6604EF5E8B41B405DE65E374C82FD3679DF69B4CA68201BB7735C4C6673965BE5B2F8C02B93120559098DB765159923C51657813478DA3A400BC0D5D8EE13044F777ADAC9CA2C6CAEA9206523E85190063EDF58FE1D8E93AE2B16CA1A4078F6C8C1925AE893B6D254E664BA77C03F65C7EB84059383B2D88B9A9C6F6FAD5DF590EF6EE8C8199F1317641B3410E617651D43EE252039D3D43FBBBA67FBF0F306052DF1C1F667D3CAFFBFAC6E330E2F5790280FD268A1D086D5203585A21DCAB006CF36364E150EF5167F69946DB9C4F083D828F4319BB313BD012DE981962A04649E5DE9970749FE9452DBD2F90D1A7A988C8D6A991',NULL,'136',0,'',1,'sent','2027-01-04 22:04:05.554520');
INSERT INTO "letter" VALUES(25,1,1,'',0,NULL,'0c790a0cb9a27a1c3be4584c',NULL,NULL,24,'136',1,'',1,'sent','2027-01-04 22:04:05.580103');
INSERT INTO "letter" VALUES(26,1,1,'',0,NULL,'ce57386926e890d5c9a99f67','task:1:memo',X'27F7D6D8D013AB3B1CE0293C0D0D295E2C7378EC86B79877E458377B9509B82C157AB4087878E591C9EE114C2322D4D01A89D5E2E342CC4F9322D021FC5D4B6DA266600AE3B144D20B08A8B768869C0BCF5D3BCA5A36C5B419868592ADD44A7E99EA1584EAC590768559D07B7E93BCF455E3D36B7E82224F4659DCB8CD2EEA67D875F1DE683B253B4A6E91DAC1E0C4827C8EF20F64B707F1A5140DBF42BBDA5E4AEA2E328EA86B0FBF1FD6CE923638083F94',NULL,'138',0,'',1,'sent','2027-01-04 22:04:05.718737');
INSERT INTO "letter" VALUES(27,1,1,'',0,NULL,'135217956c390b535dc7a4c8','task:1',X'6872C28BD54BDB110839E5BD80B016965EC15328E5BE4A3AF2C4A5900A97AA0B97855B31BF38E699F16F2B5F8A88ED31F40F84EC4B2A4E245C74EE29D8E0FF84434D99231CD91D803135633201CE1BD2FADA8B0BAC34C71BF7225735750947FB05F6B8DA7AEAC546466C5C6DA2BCF90E981579FE88E3002EAA9D10BC3B494C668665B10599D5C528799B805B8A448355058359197A0E2413B8C90C8C94FDDEA9C468EFEA139BDFD7F137AFB2553B1B8993944A5ACE241C87C0CF78E087411B0397A0854965992A702E1389C2EE1EE8BA04795371942EEC2319D91C7AE8BA0C908F84D6D76252C169F38CAF963DD575A496FFDE0287B050632D5EF4305E9A7EAD4C7F58EC8584BCFF8C7D11933149A0',NULL,'139',0,'',1,'sent','2027-01-04 22:04:05.738396');
INSERT INTO "letter" VALUES(28,1,1,'',0,NULL,'7caf84ebd95bd82d8fc55aa7',NULL,NULL,24,'136',1,'',1,'sent','2027-01-04 22:04:05.748298');
INSERT INTO "letter" VALUES(29,1,1,'',0,NULL,'c18cbe1c4b5dcc51b7fe160b','task:1:memo',X'AE042510BA051388FAA18D7E713C184C43AB399251D639CE4E730FD0EEE60F0D8A284FFD0D18EB9D763DAF678B787A2C310B2922D8B753C144264847575949C4F88059CA74ACB342606AA586A86FD28A4561382BE976CA39DD6F32104BB2773E23773976149C527751DB0EECD73E8AF4F277ED3E160C9CC6D64CA18393D8014D742C35DB6A1762E6EC31629A63A61057A0504D0000DCA67B9B3A4D2A75506A54B1D8BF94904D464165FC7916A037E9655AD1C6EEFB8F8516EE76637B1D9C580C49195892CA6F795240D6651DD4A6679392B16AAC00FF3AE709DE9DB9',NULL,'140',0,'',1,'sent','2027-01-04 22:04:05.870793');
INSERT INTO "letter" VALUES(30,1,1,'',0,NULL,'6aa7c586c4f917760bb5bfdf',NULL,NULL,NULL,'141',0,'',1,'sent','2027-01-04 22:04:05.882801');
INSERT INTO "letter" VALUES(31,1,1,'',0,NULL,'ec3b0f558791142408f19cdf',NULL,NULL,27,'139',1,'',1,'sent','2027-01-04 22:04:05.891522');
INSERT INTO "letter" VALUES(32,1,1,'',0,NULL,'56285d43fecf900ae843afda','list:person:1:1180412af43d7860',X'24D6DA3A5F232347577D6A116EEA5E8204748F0ED990107DD7CED52348A7F44BF5F07148F109686806CD24DB2A42A946413D73319B317E0FF8F8DF2E0AEDCC483DB2CABD492ABF0AB138AAE32DF0E49B7168E9CA7B820833B0FA43372E7DCD4A61D53E092F6121ED8E18F8913D3D10BD67C42C89889C48A3E670BB43086730D76C0779816BA8D3FC8ED4DC63C3DCBECD2E26642B0DE107B7AABF1B3CC6F517D90D4F57CF47E9AAA4139E02DFDF5556BEF1955AF976F96A1EC95449835F7F1E06870071FA86580FD2E77A11BE7EFCACA29CFBFB7C2F765801948D74D9A181AAF86DEB6CDD7028F8B5882CE52FF0521EDFC84A27C4462F8CB34D4A45B7FC9CE37B27C8FD730CFB7348C32185198D53DE6E10EC6310F08BF374BB106B2556BE4047D31592C3E5C573734970DC95A3C7A1722FBC190CE2320A1FD942C0D86B3F519BF9',NULL,'143',0,'',1,'sent','2027-01-04 22:04:05.999484');
INSERT INTO "letter" VALUES(33,1,1,'',0,NULL,'864193914d77a5ffb76d05eb',NULL,NULL,NULL,'144',0,'',1,'sent','2027-01-04 22:04:06.011534');
INSERT INTO "letter" VALUES(34,1,1,'',0,NULL,'6d07db1213f63b787a40e08c',NULL,NULL,NULL,'146',0,'',1,'sent','2027-01-04 22:04:06.044041');
INSERT INTO "letter" VALUES(35,1,1,'',0,NULL,'d89b4f677cd8d62359c6db02',NULL,NULL,NULL,'148',0,'',1,'sent','2027-01-04 22:04:06.093085');
INSERT INTO "letter" VALUES(36,1,1,'',0,NULL,'0a16dc3f19c4ce441c8a6549',NULL,NULL,NULL,'150',0,'',1,'sent','2027-01-04 22:04:06.149903');
INSERT INTO "letter" VALUES(37,2,2,'',0,NULL,'d97706fd5c25d6ac02d2ae36',NULL,NULL,NULL,'152',0,'',1,'sent','2027-01-04 22:04:06.188579');
INSERT INTO "letter" VALUES(38,1,1,'',0,NULL,'6e5987e1c85cf031c2439b00',NULL,NULL,NULL,'153',0,'',1,'sent','2027-01-04 22:04:06.191893');
INSERT INTO "letter" VALUES(39,1,1,'',0,NULL,'42a74f39266cdb983741360f',NULL,NULL,NULL,'155',0,'',1,'sent','2027-01-04 22:04:06.225328');
INSERT INTO "letter" VALUES(40,1,1,'',0,NULL,'b117992bfbd058c88cfa2302',NULL,NULL,NULL,'157',0,'',1,'sent','2027-01-04 22:04:06.252748');
INSERT INTO "letter" VALUES(41,1,1,'',0,NULL,'fb2b591bf490d71ca5c4a31a',NULL,NULL,NULL,'159',0,'',1,'sent','2027-01-04 22:04:06.294030');
INSERT INTO "letter" VALUES(42,1,1,'',0,NULL,'2cbdb5c772248863b0e10428',NULL,NULL,NULL,'',0,'160',1,'sent','2027-01-04 22:04:06.315498');
INSERT INTO "letter" VALUES(43,1,1,'',0,NULL,'a1aa1ece0f019484bc0cf142',NULL,NULL,NULL,'161',0,'',1,'sent','2027-01-04 22:04:06.316201');
INSERT INTO "letter" VALUES(44,1,1,'',0,NULL,'29c9deccb48e3183772534ac',NULL,NULL,NULL,'162',0,'',1,'sent','2027-01-04 22:04:06.374985');
INSERT INTO "letter" VALUES(45,1,1,'',0,NULL,'90e08848dddba2d4892004f1',NULL,NULL,NULL,'164',0,'',1,'sent','2027-01-04 22:04:06.427056');
INSERT INTO "letter" VALUES(46,1,1,'',0,NULL,'1da42fd176d930cf5b6de722',NULL,NULL,NULL,'164',1,'',1,'sent','2027-01-04 22:04:06.477180');
INSERT INTO "letter" VALUES(47,1,1,'',0,NULL,'11d2803079157b32ee16b67d',NULL,NULL,NULL,'164',1,'',1,'sent','2027-01-04 22:04:06.535851');
INSERT INTO "letter" VALUES(48,1,1,'',0,NULL,'ef82a7a89b6cc05ee9a21484','approval:5',X'1A13439D6940E53BED53F02E6329880214C7C98E79B710344C16A08957C2D982BEFC523FAB1D83E6DF04BBBA9E0114075F66AEAD2D56B6EB0C37E48B8DF92245670DA18DE631E7207FB25E4DB7E29B469AF4A064D87237C9754526D12489FC90F701A12A9F7EF27662E26606E60DA8A91692F821DE9061DC90EF234C02E5A75953EEEACF9DA0C779C558ED1E3244DD646AEE09F780A955E2EDF8C4CAB568189CEBC7FEFF',NULL,'168',0,'',1,'sent','2027-01-04 22:04:07.098557');
INSERT INTO "letter" VALUES(49,1,1,'',0,NULL,'4274b0976143e17ec28c4039',NULL,NULL,48,'168',1,'',1,'sent','2027-01-04 22:04:07.129883');
INSERT INTO "letter" VALUES(50,1,1,'',0,NULL,'4561ef97476b42f7ff25b182',NULL,NULL,48,'168',1,'',1,'sent','2027-01-04 22:04:07.380766');
INSERT INTO "letter" VALUES(51,1,1,'',0,NULL,'ecb3ff34c592f9e1b2c6887b',NULL,NULL,NULL,'171',0,'',1,'sent','2027-01-04 22:04:07.643176');
INSERT INTO "letter" VALUES(52,1,1,'',0,NULL,'eda3bf3cdc9429d27db1d23b','approval:6',X'284C9590A52AC50327E05C70A5A07C11E98DCE8562777B08670D150F8C2AE389B1B4B97598185573323DFA30911E9662F778706685EA02315AE3AADD0F0500D447BD8E6EDC9C5659A84596E1E461727D51C32122435420740E567373DB4CFAB8BF58B588F81573ACAD46F7A7D174C73E8CB2EEE846D544710B9E9889617973C1C24DCD491DCA592D2E4AC765186B18710067039E23F88FB0582CEFAEBBBE84B67D9627D4FEE61FAD94410DE499595715F33CEBEA8E79BDF591077F70AD81690A51FCECD14611F9E2C0520EFEB8DF9BCFDA45A33C24D658FD967D255C8072EDB0E289383ACC82C1B2F8ACC8DAD60836BCDA477F2D3435F88833C25923D37FCBDC2C142D987DF59B1482512909551858F09C584928BEDEE6A2AF73CB34426746F27E44C0FADED731FDCB7117FF02ABB7B78F0242966F16CDAABB994D9ADF66152A821C58D56CD3F6FCD85D3FF92E57E1706EEFA1E879463416DA4D67AC6FB01B727ED2FCF69A0CDFA968DF45D0A512A8708DCC7F0FA46C952B961D2608D5D04D2DD13DD7B90E7FD0FCE87D01F1AA65DDD3884FFDCAF64C3BA5C0B7C20277C0D709FEB1BCF9FF685D69A00A6D6DFE321169AA89EB81A5486D0AF05A4D4B6FEB219CE5EFE4FC3FD6D4DA5BA691137026667C07E948FEB20B59E0D218009814CCF95288D0ABCC92CD7F993F710D9FAEA93E327E872D51142911E040BF1BE9DCFEA8B688712D7F8657B88721E6BCE81E023D86D869EB8D7CD00BB02637F56E27D0536888B19553F71104B45474BA8044C6517BB60E6A876A834533FD23BA3ECBB3B59B442F799D89F64BAEC94B2A4F4B096462AC916EF9EE42A5C65AE9E0CFD8476E84853C32BCE150FB68F5842323',NULL,'173',0,'',1,'sent','2027-01-04 22:04:07.742455');
CREATE TABLE link (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	digest VARCHAR NOT NULL, 
	account_id INTEGER, 
	agreed BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_link_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_link_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT fk_link_account_id FOREIGN KEY(account_id) REFERENCES account (id)
);
INSERT INTO "link" VALUES(1,1,1,'069c8a2cf0efb21d44cf8a57c8d52a2da883fc3d9449f6484ffff315fbbf53d9',NULL,0,'2027-01-04 22:04:06.248350');
CREATE TABLE list_item (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	name VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	done BOOLEAN NOT NULL, 
	added_by VARCHAR NOT NULL, 
	ticked_by VARCHAR NOT NULL, 
	removed_by VARCHAR NOT NULL, 
	removed DATETIME
);
INSERT INTO "list_item" VALUES(1,'person:1',0,0,'[]','shopping','flour',0,'806c9fc716f842e97fe5598e','','',NULL);
INSERT INTO "list_item" VALUES(2,'person:1',0,0,'[]','shopping','yeast',0,'806c9fc716f842e97fe5598e','','',NULL);
CREATE TABLE long_result (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	action_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	length INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_long_result_action_id UNIQUE (action_id), 
	CONSTRAINT fk_long_result_action_id FOREIGN KEY(action_id) REFERENCES action (id)
);
INSERT INTO "long_result" VALUES(1,4,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler ',17500,'2027-01-04 22:04:04.326425');
CREATE TABLE mark (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	subject VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	CONSTRAINT uq_mark_person_id_subject UNIQUE (person_id, subject), 
	CONSTRAINT fk_mark_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "mark" VALUES(1,1,'app:mail',1);
CREATE TABLE mcp_tool (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server VARCHAR NOT NULL, 
	called VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	parameters JSON NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	listed BOOLEAN NOT NULL, 
	effect VARCHAR, 
	CONSTRAINT uq_mcp_tool_server_called UNIQUE (server, called), 
	CONSTRAINT uq_mcp_tool_name UNIQUE (name)
);
INSERT INTO "mcp_tool" VALUES(1,'home','light','mcp_home_light','Switch a lamp.','{"type":"object","properties":{"room":{"type":"string","description":"Where the lamp stands."}}}','41c8d067c82cd8ffd32d80ac9baf1a23916ad76436e883c04f7b4a257774f9c6',1,NULL);
CREATE TABLE memo (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	stage_id INTEGER, 
	subject VARCHAR NOT NULL, 
	sender VARCHAR NOT NULL, 
	receiver VARCHAR NOT NULL, 
	path JSON NOT NULL, 
	party_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_memo_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "memo" VALUES(1,'person:1',1,0,'["stage:1"]',1,1,'task_assign','flow','Alice/writer','["flow","Alice/writer"]',1,'a: Draft.','2027-01-04 22:04:05.718211');
INSERT INTO "memo" VALUES(2,'person:1',1,0,'["stage:1"]',1,1,'task_complete','Alice/writer','flow','["Alice/writer","flow"]',1,'Conclusions: drafted
Key data: none
Constraints: none','2027-01-04 22:04:05.870299');
CREATE TABLE modelcall (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER, 
	turn_id INTEGER, 
	root_id INTEGER, 
	purpose VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	tier VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ms INTEGER NOT NULL, 
	tokens_in INTEGER NOT NULL, 
	tokens_out INTEGER NOT NULL, 
	tokens_cached INTEGER NOT NULL, 
	dollars FLOAT, 
	outcome VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	hidden JSON NOT NULL, 
	passport VARCHAR NOT NULL, 
	CONSTRAINT fk_modelcall_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "modelcall" VALUES(1,1,1,1,'turn','main','device','2027-01-04 02:00:02.923033',4,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(2,1,2,2,'turn','main','device','2027-01-04 02:00:03.004241',7,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(3,1,NULL,NULL,'facts','main','device','2027-01-04 02:04:03.080236',8,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(4,2,3,3,'turn','main','device','2027-01-04 02:04:03.185557',2,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(5,1,4,4,'turn','main','device','2027-01-04 02:04:03.239994',2,100,20,0,0.0,'ok','group:3',0,0,'{}','');
INSERT INTO "modelcall" VALUES(6,1,5,5,'turn','main','device','2027-01-04 02:04:03.308016',5,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(7,1,5,5,'turn','main','device','2027-01-04 02:04:03.418042',2,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(8,1,NULL,NULL,'facts','main','device','2027-01-04 22:04:03.499417',10,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(9,2,NULL,NULL,'facts','main','device','2027-01-04 22:04:03.506747',15,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(10,1,NULL,NULL,'insight','main','device','2027-01-04 22:04:03.560600',3,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(11,2,NULL,NULL,'insight','main','device','2027-01-04 22:04:03.575491',3,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(12,2,6,6,'turn','main','device','2027-01-04 22:04:03.664846',2,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(13,2,7,7,'turn','main','device','2027-01-04 22:04:03.733631',2,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(14,2,NULL,NULL,'summary','main','device','2027-01-04 22:04:03.769924',3,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(15,2,8,8,'turn','main','device','2027-01-04 22:04:03.856902',3,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(16,2,NULL,NULL,'summary','main','device','2027-01-04 22:04:03.884824',9,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(17,1,9,9,'turn','main','device','2027-01-04 22:04:03.950780',7,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(18,1,9,9,'turn','main','device','2027-01-04 22:04:04.189238',3,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(19,1,10,10,'turn','main','device','2027-01-04 22:04:04.258886',7,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(20,1,10,10,'turn','main','device','2027-01-04 22:04:04.346615',10,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(21,1,11,11,'turn','main','device','2027-01-04 22:04:04.430013',7,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(22,1,11,11,'turn','main','device','2027-01-04 22:04:05.063330',2,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(23,1,12,12,'turn','main','device','2027-01-04 22:04:05.109570',2,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(24,1,12,12,'turn','main','device','2027-01-04 22:04:05.293963',2,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(25,1,14,13,'turn','main','device','2027-01-04 22:04:05.803399',16,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(26,1,16,16,'turn','main','device','2027-01-04 22:04:07.708846',2,100,20,0,0.0,'ok','person:1',1,0,'{}','');
CREATE TABLE mute (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	other_id INTEGER NOT NULL, 
	what VARCHAR NOT NULL, 
	CONSTRAINT uq_mute_person_id_other_id_what UNIQUE (person_id, other_id, what), 
	CONSTRAINT fk_mute_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_mute_other_id FOREIGN KEY(other_id) REFERENCES person (id)
);
INSERT INTO "mute" VALUES(1,1,2,'questions');
INSERT INTO "mute" VALUES(2,1,2,'reminders');
CREATE TABLE origin (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	CONSTRAINT uq_origin_scope_digest UNIQUE (scope, digest)
);
INSERT INTO "origin" VALUES(1,'person:1',0,0,'["step:18"]','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6');
CREATE TABLE person (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	standing VARCHAR NOT NULL, 
	via VARCHAR NOT NULL, 
	since DATETIME NOT NULL, 
	was_member BOOLEAN NOT NULL, 
	language VARCHAR NOT NULL, 
	language_chosen BOOLEAN NOT NULL, 
	zone VARCHAR NOT NULL, 
	zone_chosen BOOLEAN NOT NULL, 
	chat_id INTEGER, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	strategy VARCHAR NOT NULL, 
	merged_into INTEGER, 
	claim VARCHAR NOT NULL, 
	claimed DATETIME, 
	CONSTRAINT fk_person_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT fk_person_merged_into FOREIGN KEY(merged_into) REFERENCES person (id)
);
INSERT INTO "person" VALUES(1,'Alice','owner','config','2027-01-04 02:00:00.586199',1,'en',0,'Asia/Shanghai',0,1,'main','','claim',NULL,'',NULL);
INSERT INTO "person" VALUES(2,'Bob','member','config','2027-01-04 02:00:00.593592',1,'en',0,'Asia/Shanghai',0,2,'main','','claim',NULL,'',NULL);
CREATE TABLE posting (
	scope VARCHAR NOT NULL, 
	term BIGINT NOT NULL, 
	place BIGINT NOT NULL, 
	shelf INTEGER NOT NULL, 
	weight INTEGER NOT NULL, 
	CONSTRAINT pk_posting PRIMARY KEY (scope, term, place)
)
 WITHOUT ROWID

;
INSERT INTO "posting" VALUES('group:3',-34064759901322,482922966766583808,5,60);
INSERT INTO "posting" VALUES('group:3',95986698717730,482922966766583808,5,60);
INSERT INTO "posting" VALUES('group:3',123857041135794,482922966766583808,5,60);
INSERT INTO "posting" VALUES('person:1',-135780228250891,482942294656287232,16,58);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942294656286720,14,72);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942294656286976,15,72);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922902073638913,1,61);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922902073639168,3,75);
INSERT INTO "posting" VALUES('person:1',-120426784410260,482942294656286976,15,57);
INSERT INTO "posting" VALUES('person:1',-100595678850106,482942294656287232,16,73);
INSERT INTO "posting" VALUES('person:1',-99635401968225,482942294387851264,12,73);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922902073638913,1,61);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922902073639168,3,75);
INSERT INTO "posting" VALUES('person:1',-57220893305310,482942294656287232,16,58);
INSERT INTO "posting" VALUES('person:1',-50153059633698,482942294387851264,12,58);
INSERT INTO "posting" VALUES('person:1',-48637684468977,482942294656286976,15,57);
INSERT INTO "posting" VALUES('person:1',-45222428221035,482942294656286720,14,56);
INSERT INTO "posting" VALUES('person:1',-39980823382072,482942294656286720,14,84);
INSERT INTO "posting" VALUES('person:1',-37656069854382,482942294656286720,14,56);
INSERT INTO "posting" VALUES('person:1',-24993564943402,482942294656286720,14,72);
INSERT INTO "posting" VALUES('person:1',-22281322827768,482942294656287232,16,58);
INSERT INTO "posting" VALUES('person:1',-21729107950971,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',-3351272220861,482942294656287232,16,73);
INSERT INTO "posting" VALUES('person:1',5821475193789,482942294656286976,15,84);
INSERT INTO "posting" VALUES('person:1',20628638424621,482942294656287488,17,61);
INSERT INTO "posting" VALUES('person:1',22231189823155,482942294656286976,15,80);
INSERT INTO "posting" VALUES('person:1',36299014709412,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',40790384157576,482942294656286720,14,80);
INSERT INTO "posting" VALUES('person:1',48255609913004,482942294387851264,12,58);
INSERT INTO "posting" VALUES('person:1',54044453696702,482942294387851264,12,73);
INSERT INTO "posting" VALUES('person:1',79254852489507,482942294387851264,12,58);
INSERT INTO "posting" VALUES('person:1',84218649544462,482942294656286976,15,57);
INSERT INTO "posting" VALUES('person:1',95404764258514,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',97844413046114,482942294656287232,16,73);
INSERT INTO "posting" VALUES('person:1',108342719065178,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942294656287232,16,58);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942294656287488,17,61);
INSERT INTO "posting" VALUES('person:1',128809842118377,482942294387851264,12,73);
INSERT INTO "posting" VALUES('person:1/documents',-90031340848628,482942294656286720,13,60);
INSERT INTO "posting" VALUES('person:1/documents',-26234589279317,482942294656286720,13,60);
INSERT INTO "posting" VALUES('person:1/documents',9939779317211,482942294656286720,13,60);
INSERT INTO "posting" VALUES('person:2',-134431458826644,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-111639945961333,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-99635401968225,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-95445242540940,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-66849862979967,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294119415808,4,98);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294119415809,4,98);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294119415810,4,98);
INSERT INTO "posting" VALUES('person:2',-43474369059844,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-25764063841399,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-24305872155783,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-22281322827768,482942294119415809,4,8);
INSERT INTO "posting" VALUES('person:2',-6508175794423,482942294119415808,4,8);
INSERT INTO "posting" VALUES('person:2',-2958617119949,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',2088612421486,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',5378010965929,482942294119415810,4,8);
INSERT INTO "posting" VALUES('person:2',8303413518684,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',11869020858495,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',19039177107280,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294119415808,4,98);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294119415809,4,98);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294119415810,4,98);
INSERT INTO "posting" VALUES('person:2',42047447288857,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',44327178913756,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',44792387219056,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',56790431963018,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',112545789068729,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',136804867679327,482922966766584064,8,57);
CREATE TABLE quiet_hours (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	starts INTEGER NOT NULL, 
	ends INTEGER NOT NULL, 
	CONSTRAINT uq_quiet_hours_person_id UNIQUE (person_id), 
	CONSTRAINT fk_quiet_hours_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "quiet_hours" VALUES(1,1,1380,420);
CREATE TABLE quota (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	month VARCHAR NOT NULL, 
	calls INTEGER NOT NULL, 
	warned BOOLEAN NOT NULL, 
	spent BOOLEAN NOT NULL, 
	CONSTRAINT uq_quota_channel_month UNIQUE (channel, month)
);
INSERT INTO "quota" VALUES(1,'feishu','2027-01',3,0,0);
CREATE TABLE scan (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	page INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_scan_scope_digest_page UNIQUE (scope, digest, page)
);
CREATE TABLE schedule (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	"key" VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	cue JSON NOT NULL, 
	rule VARCHAR NOT NULL, 
	zone VARCHAR NOT NULL, 
	due DATETIME NOT NULL, 
	status VARCHAR NOT NULL, 
	receiver_id INTEGER, 
	until_done BOOLEAN NOT NULL, 
	nudges INTEGER NOT NULL, 
	nudge_at DATETIME, 
	CONSTRAINT fk_schedule_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_schedule_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT uq_schedule_key UNIQUE ("key"), 
	CONSTRAINT fk_schedule_receiver_id FOREIGN KEY(receiver_id) REFERENCES person (id)
);
INSERT INTO "schedule" VALUES(1,'person:1',0,0,'[]',1,1,'',0,'85019efe2babde4dedb10ff3','water the fern','{}','{}','','Asia/Shanghai','2027-01-06 22:04:07.594699','active',NULL,0,0,NULL);
CREATE TABLE share (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	resource VARCHAR NOT NULL, 
	CONSTRAINT uq_share_person_id_resource UNIQUE (person_id, resource), 
	CONSTRAINT fk_share_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "share" VALUES(1,2,'mcp.home');
CREATE TABLE shelf (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	app VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT uq_shelf_scope_app_speaker_outside UNIQUE (scope, app, speaker, outside)
);
INSERT INTO "shelf" VALUES(1,'person:1','chat','Alice',0,1);
INSERT INTO "shelf" VALUES(3,'person:1','fact','',0,1);
INSERT INTO "shelf" VALUES(4,'person:2','chat','Bob',0,4);
INSERT INTO "shelf" VALUES(5,'group:3','chat','Alice',0,1);
INSERT INTO "shelf" VALUES(6,'person:1','remember','Alice',0,1);
INSERT INTO "shelf" VALUES(8,'person:2','insight','',0,1);
INSERT INTO "shelf" VALUES(12,'person:1','files','main',0,1);
INSERT INTO "shelf" VALUES(13,'person:1/documents','person:1','',0,1);
INSERT INTO "shelf" VALUES(14,'person:1','skills','main',1,1);
INSERT INTO "shelf" VALUES(15,'person:1','agents','',0,1);
INSERT INTO "shelf" VALUES(16,'person:1','team','',0,1);
INSERT INTO "shelf" VALUES(17,'person:1','team','flow',1,1);
CREATE TABLE skill (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	files JSON NOT NULL, 
	path VARCHAR NOT NULL, 
	version VARCHAR NOT NULL
);
INSERT INTO "skill" VALUES(1,'person:1',0,0,'["step:27"]','weekly-report','Write the team''s status update. 写周报。','{"SKILL.md":"---\nname: weekly-report\ndescription: Write the team''s status update. 写周报。\n---\n\nOpen with the three biggest wins.\n"}','reports/SKILL.md','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499');
CREATE TABLE stage (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	parent_id INTEGER, 
	name VARCHAR NOT NULL, 
	part VARCHAR NOT NULL, 
	"plan" JSON NOT NULL, 
	progress VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	path JSON NOT NULL, 
	asker_id INTEGER, 
	turn_id INTEGER, 
	action_id INTEGER, 
	refused JSON NOT NULL, 
	tries INTEGER NOT NULL, 
	result JSON NOT NULL, 
	at DATETIME NOT NULL, 
	started DATETIME, 
	deadline DATETIME, 
	CONSTRAINT fk_stage_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_stage_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "stage" VALUES(1,'person:1',1,0,'["task:1","step:31","step:32"]',1,NULL,'a','work','{"prompt":{"en":"Draft."},"role":"writer","skills":[],"data":[],"needs":[],"outputs":{},"deadline":null,"settle":"vote","ask":"","approve":""}','done',1,'writer','','["flow","Alice/writer"]',NULL,14,NULL,'[]',0,'{"parts":{"Conclusions":"drafted","Key data":"none","Constraints":"none"},"outputs":{},"sources":[],"gaps":[]}','2027-01-04 22:04:05.661662','2027-01-04 22:04:05.711290',NULL);
CREATE TABLE step (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	turn_id INTEGER NOT NULL, 
	from_model BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	context VARCHAR NOT NULL, 
	message VARCHAR NOT NULL, 
	reasons JSON NOT NULL, 
	media JSON NOT NULL, 
	recalled JSON NOT NULL, 
	calls JSON NOT NULL, 
	replay JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_step_turn_id FOREIGN KEY(turn_id) REFERENCES turn (id)
);
INSERT INTO "step" VALUES(1,'person:1',0,0,'[]',1,0,'(forgotten)','','100','[]','[]','[]','[]','{}','2027-01-04 02:00:02.809788');
INSERT INTO "step" VALUES(2,'person:1',0,0,'["step:1"]',1,1,'(forgotten)','','','[]','[]','[]','[]','{}','2027-01-04 02:00:02.932699');
INSERT INTO "step" VALUES(3,'person:1',0,0,'[]',2,0,'I live in Porto','','104','[]','[]','[]','[]','{}','2027-01-04 02:00:02.994042');
INSERT INTO "step" VALUES(4,'person:1',0,0,'["step:3"]',2,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:00:03.012279');
INSERT INTO "step" VALUES(5,'person:2',0,0,'[]',3,0,'我的储物柜是 4417 号','','106','[]','[]','[]','[]','{}','2027-01-04 02:04:03.149369');
INSERT INTO "step" VALUES(6,'person:2',0,0,'["step:5"]',3,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.190084');
INSERT INTO "step" VALUES(7,'group:3',0,0,'["person:1"]',4,0,'the printer needs toner','','108','[]','[]','[]','[]','{}','2027-01-04 02:04:03.225180');
INSERT INTO "step" VALUES(8,'group:3',0,0,'["step:7"]',4,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.249639');
INSERT INTO "step" VALUES(9,'person:1',0,0,'[]',5,0,'see to it','','110','[]','[]','[]','[]','{}','2027-01-04 02:04:03.290799');
INSERT INTO "step" VALUES(10,'person:1',0,0,'["step:9"]',5,1,'','','','[]','[]','[]','[{"id":"call_1","name":"remember","arguments":{"text":"The dog is called Rex"},"fault":"","replay":{}},{"id":"call_2","name":"keep_lesson","arguments":{"text":"Be brief","about":"x"},"fault":"","replay":{}}]','{}','2027-01-04 02:04:03.315611');
INSERT INTO "step" VALUES(11,'person:1',0,0,'["step:9","step:10","action:1","action:2"]',5,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.429811');
INSERT INTO "step" VALUES(12,'person:2',0,0,'[]',6,0,'0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','112','[]','[]','[]','[]','{}','2027-01-04 22:04:03.631545');
INSERT INTO "step" VALUES(13,'person:2',0,0,'["step:12"]',6,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:03.669078');
INSERT INTO "step" VALUES(14,'person:2',0,0,'[]',7,0,'1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','114','[]','[]','[]','[]','{}','2027-01-04 22:04:03.702008');
INSERT INTO "step" VALUES(15,'person:2',0,0,'["step:14"]',7,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:03.738549');
INSERT INTO "step" VALUES(16,'person:2',0,0,'[]',8,0,'2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','116','[]','[]','[]','[]','{}','2027-01-04 22:04:03.806487');
INSERT INTO "step" VALUES(17,'person:2',0,0,'["step:16","episode:15"]',8,1,'ok','','','[]','[]','[{"sources":["episode:15"],"why":["words"]}]','[]','{}','2027-01-04 22:04:03.861387');
INSERT INTO "step" VALUES(18,'person:1',0,0,'[]',9,0,'see to it','','118','[]','[]','[]','[]','{}','2027-01-04 22:04:03.931467');
INSERT INTO "step" VALUES(19,'person:1',0,0,'["step:18"]',9,1,'','','','[]','[]','[]','[{"id":"call_3","name":"write_file","arguments":{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:03.965572');
INSERT INTO "step" VALUES(20,'person:1',0,0,'["step:18","step:19","action:3"]',9,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.198335');
INSERT INTO "step" VALUES(21,'person:1',0,0,'[]',10,0,'see to it','','122','[]','[]','[]','[]','{}','2027-01-04 22:04:04.242421');
INSERT INTO "step" VALUES(22,'person:1',0,0,'["step:21"]',10,1,'','','','[]','[]','[]','[{"id":"call_4","name":"read_file","arguments":{"path":"long.txt"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:04.267606');
INSERT INTO "step" VALUES(23,'person:1',1,0,'["step:21","step:22","action:4"]',10,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.365614');
INSERT INTO "step" VALUES(24,'person:1',0,0,'[]',11,0,'see to it','','124','[]','[]','[]','[]','{}','2027-01-04 22:04:04.407243');
INSERT INTO "step" VALUES(25,'person:1',1,0,'["step:24"]',11,1,'','','','[]','[]','[]','[{"id":"call_5","name":"search_documents","arguments":{"query":"boiler"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:04.442515');
INSERT INTO "step" VALUES(26,'person:1',1,0,'["step:24","step:25","action:5"]',11,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.069498');
INSERT INTO "step" VALUES(27,'person:1',0,0,'[]',12,0,'see to it','','126','[]','[]','[]','[]','{}','2027-01-04 22:04:05.091727');
INSERT INTO "step" VALUES(28,'person:1',1,0,'["step:27"]',12,1,'','','','[]','[]','[]','[{"id":"call_6","name":"add_skill","arguments":{"path":"reports"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:05.117510');
INSERT INTO "step" VALUES(29,'person:1',1,0,'["step:27","step:28","action:6"]',12,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.305493');
INSERT INTO "step" VALUES(30,'person:1',1,0,'["task:1"]',13,0,'/run flow','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.655970');
INSERT INTO "step" VALUES(31,'person:1',1,0,'["stage:1"]',14,0,'Draft.','[flow gives you this work. Your answer goes back there, not to the person.]
Answer under exactly these headings, in this order. Later stages see only the first three.
Conclusions: the gist, in a few sentences
Key data: the figures, names and sources that others need
Constraints: what is uncertain, or must be respected
Full text: the whole work','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.726293');
INSERT INTO "step" VALUES(32,'person:1',1,0,'["step:31"]',14,1,'Conclusions: drafted
Key data: none
Constraints: none
Full text: drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.830789');
INSERT INTO "step" VALUES(33,'person:1',1,0,'["stage:1"]',15,1,'drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.883786');
INSERT INTO "step" VALUES(34,'person:1',0,0,'[]',16,0,'see to it','','172','[]','[]','[]','[]','{}','2027-01-04 22:04:07.687315');
INSERT INTO "step" VALUES(35,'person:1',1,0,'["step:34"]',16,1,'','','','[]','[]','[]','[{"id":"call_7","name":"write_file","arguments":{"path":"waiting.txt","content":"approved after the upgrade","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:07.720826');
CREATE TABLE summary (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	conversation_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT uq_summary_conversation_id UNIQUE (conversation_id), 
	CONSTRAINT fk_summary_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id)
);
INSERT INTO "summary" VALUES(2,'person:2',0,0,'[]',2,0,'Task: plan a trip
State: Lisbon is chosen
Open items: book the train');
CREATE TABLE synced (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	item VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	fate VARCHAR NOT NULL, 
	CONSTRAINT uq_synced_name UNIQUE (name)
);
INSERT INTO "synced" VALUES(1,'803f82ac07c02036833e1813','episode:13','',0,'forgotten');
INSERT INTO "synced" VALUES(2,'5d1f37ba1a46d04b308150ce','episode:11','9845c45f83c97494229dbf4669f86880',0,'kept');
INSERT INTO "synced" VALUES(3,'b1d48a1a99f0d69122041e5e','episode:22','f3ed5df16f2679736ee2c234d2284ad6',0,'kept');
INSERT INTO "synced" VALUES(4,'0e5b0855e7274832d17c9b13','episode:30','856c9df5fdc12d197278087d9d1e5738',0,'kept');
INSERT INTO "synced" VALUES(5,'11cdf35e7d778552746e4695','episode:32','5a5710ae457075aaf445f799d2fe95aa',0,'kept');
INSERT INTO "synced" VALUES(6,'5337e38f9bd1e6c551453083','episode:33','0eac5eba64776d23f3e52a34643d13be',0,'kept');
INSERT INTO "synced" VALUES(7,'026221429116a5f22a971a08','episode:34','6714d7e3f75b3b23b592e408695bfb1c',0,'kept');
INSERT INTO "synced" VALUES(8,'a830872a0fb12ea9fb93dc86','episode:1','',0,'forgotten');
INSERT INTO "synced" VALUES(9,'b11858df5927ea674a68da4a','episode:2','',0,'forgotten');
INSERT INTO "synced" VALUES(10,'77b9e2f787485ea43bfb9a7e','episode:3','da260985f5c0a99c606160f66c91c1b7',0,'kept');
INSERT INTO "synced" VALUES(11,'0f0cca3eef552e8e228c70e5','episode:4','e80fe2c8d7d82eed6909d0f569663e1b',0,'kept');
INSERT INTO "synced" VALUES(12,'8ff8bbff3ea64df5968029fc','episode:10','497199190b6d2e1e9de745210bac5f08',0,'kept');
INSERT INTO "synced" VALUES(13,'2dfc52e305a4a141ff0b922c','episode:12','95e5cb7f6f74d40267d560cab6d74156',0,'kept');
INSERT INTO "synced" VALUES(14,'b4e90124f45f3d1f4118bb24','episode:21','f7650c857fc98065df5a13ff0b2bdc4a',0,'kept');
INSERT INTO "synced" VALUES(15,'7ce01ad70ad33afdd323784a','episode:23','e49d06e89964a317786e35418e51aee2',0,'kept');
INSERT INTO "synced" VALUES(16,'0617a024f4420700ba0d8393','episode:24','7f140a428c1c9a82087bb6cd18934b7b',0,'kept');
INSERT INTO "synced" VALUES(17,'cb9abd17e90447b65274f235','episode:25','b28f30737d1f8d7167e57d3a0b28abb0',0,'kept');
INSERT INTO "synced" VALUES(18,'b47c825119888fd7780e64dc','episode:26','fc69fff1d1115cb838cfc8002aba622f',0,'kept');
INSERT INTO "synced" VALUES(19,'8067535ecc9840084ae8e496','episode:28','2262b6794823c010356bf4f20f7acd52',0,'kept');
INSERT INTO "synced" VALUES(20,'ddbe6d3733e2a4f0b52dedf6','episode:29','b9d416e49ce53f1fbd932de86249e084',0,'kept');
INSERT INTO "synced" VALUES(21,'ad71244d36780729427a51eb','episode:31','527a68f61d81a756b5efc8b05dce9ee0',0,'kept');
INSERT INTO "synced" VALUES(22,'67341f401f7e5445f2e17e23','fact:1','6c3845e1234b8a6b1b26ad601e6c31af',0,'kept');
INSERT INTO "synced" VALUES(23,'9756d7f81bbb5048e7bdaefc','lesson:1','6e0f3e314df2d5fcc88c68dd8b83e7f9',0,'kept');
CREATE TABLE task (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	turn_id INTEGER NOT NULL, 
	"key" VARCHAR, 
	title VARCHAR NOT NULL, 
	workflow VARCHAR NOT NULL, 
	inputs JSON NOT NULL, 
	strategy VARCHAR NOT NULL, 
	course VARCHAR NOT NULL, 
	own_topic BOOLEAN NOT NULL, 
	paused DATETIME, 
	at DATETIME NOT NULL, 
	ended DATETIME, 
	CONSTRAINT fk_task_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_task_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT uq_task_turn_id UNIQUE (turn_id), 
	CONSTRAINT fk_task_turn_id FOREIGN KEY(turn_id) REFERENCES turn (id), 
	CONSTRAINT uq_task_key UNIQUE ("key")
);
INSERT INTO "task" VALUES(1,'person:1',1,0,'[]',1,1,'',0,13,'88fd64ec36957bf713f83670','flow','flow','{}','claim','done',0,NULL,'2027-01-04 22:04:05.654085','2027-01-04 22:04:05.872016');
CREATE TABLE tombstone (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	rows JSON NOT NULL, 
	swept BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_tombstone_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_tombstone_key UNIQUE ("key")
);
INSERT INTO "tombstone" VALUES(1,1,'e1e9735e53d9939514d84413','["action:11","episode:1","episode:13","episode:2","step:1","step:2"]',1,'2027-01-04 22:04:07.366888');
CREATE TABLE turn (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	folded BOOLEAN NOT NULL, 
	"trigger" VARCHAR NOT NULL, 
	parent_id INTEGER, 
	root_id INTEGER, 
	phase VARCHAR NOT NULL, 
	epoch INTEGER NOT NULL, 
	counted_after INTEGER NOT NULL, 
	counted_from DATETIME NOT NULL, 
	rights JSON, 
	payer_id INTEGER, 
	model VARCHAR NOT NULL, 
	job VARCHAR NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	released BOOLEAN NOT NULL, 
	beat DATETIME, 
	reason VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ended DATETIME, 
	CONSTRAINT fk_turn_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id), 
	CONSTRAINT fk_turn_parent_id FOREIGN KEY(parent_id) REFERENCES turn (id), 
	CONSTRAINT fk_turn_root_id FOREIGN KEY(root_id) REFERENCES turn (id)
);
INSERT INTO "turn" VALUES(1,1,0,0,'message',NULL,NULL,'done',2,0,'2027-01-04 02:00:02.800126','null',NULL,'','',0,0,'2027-01-04 02:00:02.865624','','2027-01-04 02:00:02.800166','2027-01-04 02:00:02.934569');
INSERT INTO "turn" VALUES(2,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:00:02.993686','null',NULL,'','',0,0,'2027-01-04 02:00:03.001591','','2027-01-04 02:00:02.993719','2027-01-04 02:00:03.017118');
INSERT INTO "turn" VALUES(3,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.149056','null',NULL,'','',0,0,'2027-01-04 02:04:03.170067','','2027-01-04 02:04:03.149090','2027-01-04 02:04:03.190718');
INSERT INTO "turn" VALUES(4,3,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.224518','null',NULL,'','',0,0,'2027-01-04 02:04:03.234162','','2027-01-04 02:04:03.224573','2027-01-04 02:04:03.250629');
INSERT INTO "turn" VALUES(5,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.290242','null',NULL,'','',0,0,'2027-01-04 02:04:03.300802','','2027-01-04 02:04:03.290298','2027-01-04 02:04:03.430422');
INSERT INTO "turn" VALUES(6,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:03.631164','null',NULL,'','',0,0,'2027-01-04 22:04:03.645095','','2027-01-04 22:04:03.631199','2027-01-04 22:04:03.669864');
INSERT INTO "turn" VALUES(7,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:03.701631','null',NULL,'','',0,0,'2027-01-04 22:04:03.713546','','2027-01-04 22:04:03.701667','2027-01-04 22:04:03.739344');
INSERT INTO "turn" VALUES(8,2,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:03.806072','null',NULL,'','',0,0,'2027-01-04 22:04:03.824862','','2027-01-04 22:04:03.806107','2027-01-04 22:04:03.863202');
INSERT INTO "turn" VALUES(9,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:03.931105','null',NULL,'','',0,0,'2027-01-04 22:04:04.180852','','2027-01-04 22:04:03.931142','2027-01-04 22:04:04.199015');
INSERT INTO "turn" VALUES(10,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.242038','null',NULL,'','',0,0,'2027-01-04 22:04:04.250002','','2027-01-04 22:04:04.242078','2027-01-04 22:04:04.366327');
INSERT INTO "turn" VALUES(11,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.406880','null',NULL,'','',0,0,'2027-01-04 22:04:04.418077','','2027-01-04 22:04:04.406915','2027-01-04 22:04:05.070106');
INSERT INTO "turn" VALUES(12,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:05.091389','null',NULL,'','',0,0,'2027-01-04 22:04:05.288913','','2027-01-04 22:04:05.091421','2027-01-04 22:04:05.306136');
INSERT INTO "turn" VALUES(13,4,0,0,'workflow',NULL,NULL,'done',0,0,'2027-01-04 22:04:05.653661','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:05.653707','2027-01-04 22:04:05.872047');
INSERT INTO "turn" VALUES(14,5,0,0,'task',13,13,'done',1,0,'2027-01-04 22:04:05.725736','null',NULL,'','',0,0,'2027-01-04 22:04:05.778218','','2027-01-04 22:04:05.725790','2027-01-04 22:04:05.831348');
INSERT INTO "turn" VALUES(15,1,2,0,'report',NULL,NULL,'done',0,0,'2027-01-04 22:04:05.883308','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:05.883339','2027-01-04 22:04:05.883558');
INSERT INTO "turn" VALUES(16,1,2,0,'message',NULL,NULL,'waiting',1,0,'2027-01-04 22:04:07.686856','null',NULL,'','',0,0,'2027-01-04 22:04:07.698565','','2027-01-04 22:04:07.686890',NULL);
CREATE INDEX ix_audit_person_id ON audit (person_id);
CREATE INDEX ix_event_waiting ON event (handled, lane);
CREATE INDEX ix_account_person_id ON account (person_id);
CREATE INDEX ix_action_approval_id ON action (approval_id);
CREATE INDEX ix_action_person_id ON action (person_id);
CREATE INDEX ix_action_turn_id ON action (turn_id);
CREATE INDEX ix_action_state ON action (state);
CREATE INDEX ix_action_batch ON action (batch);
CREATE INDEX ix_approval_waiting ON approval (is_open, expires);
CREATE INDEX ix_approval_person_id ON approval (person_id);
CREATE INDEX ix_connection_name ON connection (name);
CREATE INDEX ix_conversation_person_id ON conversation (person_id);
CREATE INDEX ix_grants_person_id ON grants (person_id);
CREATE INDEX ix_letter_waiting ON letter (stage, chat_id);
CREATE INDEX ix_letter_person_id ON letter (person_id);
CREATE INDEX ix_letter_about ON letter (about);
CREATE INDEX ix_letter_revises ON letter (revises);
CREATE INDEX ix_modelcall_root_id ON modelcall (root_id);
CREATE INDEX ix_modelcall_turn_id ON modelcall (turn_id);
CREATE INDEX ix_modelcall_person_id_at ON modelcall (person_id, at);
CREATE INDEX ix_schedule_person_id ON schedule (person_id);
CREATE INDEX ix_schedule_nudge_at ON schedule (nudge_at);
CREATE INDEX ix_schedule_due ON schedule (status, due);
CREATE INDEX ix_link_digest ON link (digest);
CREATE INDEX ix_long_result_at ON long_result (at);
CREATE INDEX ix_turn_live ON turn (phase, conversation_id);
CREATE INDEX ix_turn_conversation_id_era_folded ON turn (conversation_id, era, folded);
CREATE INDEX ix_turn_job ON turn (job);
CREATE INDEX ix_turn_root_id ON turn (root_id);
CREATE INDEX ix_step_turn_id ON step (turn_id);
CREATE INDEX ix_episode_scope_at ON episode (scope, at);
CREATE INDEX ix_episode_scope_thread_at ON episode (scope, thread, at);
CREATE INDEX ix_embedding_scope ON embedding (scope);
CREATE INDEX ix_fact_scope_node ON fact (scope, node);
CREATE INDEX ix_fact_scope_hold_priority ON fact (scope, hold, priority);
CREATE INDEX ix_chore_due ON chore (due);
CREATE INDEX ix_lesson_scope_use ON lesson (scope, use);
CREATE INDEX ix_task_person_id ON task (person_id);
CREATE INDEX ix_task_course_chat_id ON task (course, chat_id);
CREATE INDEX ix_memo_task_id ON memo (task_id);
CREATE INDEX ix_stage_person_id ON stage (person_id);
CREATE INDEX ix_stage_progress_person_id ON stage (progress, person_id);
CREATE INDEX ix_stage_task_id ON stage (task_id);
CREATE INDEX ix_stage_turn_id ON stage (turn_id);
CREATE INDEX ix_list_item_list ON list_item (scope, name);
CREATE INDEX ix_scan_at ON scan (at);
CREATE INDEX ix_skill_scope ON skill (scope);
CREATE INDEX ix_synced_item ON synced (item);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('chat',3);
INSERT INTO "sqlite_sequence" VALUES('person',2);
INSERT INTO "sqlite_sequence" VALUES('account',2);
INSERT INTO "sqlite_sequence" VALUES('audit',44);
INSERT INTO "sqlite_sequence" VALUES('chore',8);
INSERT INTO "sqlite_sequence" VALUES('mcp_tool',1);
INSERT INTO "sqlite_sequence" VALUES('event',36);
INSERT INTO "sqlite_sequence" VALUES('conversation',5);
INSERT INTO "sqlite_sequence" VALUES('turn',16);
INSERT INTO "sqlite_sequence" VALUES('step',35);
INSERT INTO "sqlite_sequence" VALUES('episode',35);
INSERT INTO "sqlite_sequence" VALUES('shelf',19);
INSERT INTO "sqlite_sequence" VALUES('modelcall',26);
INSERT INTO "sqlite_sequence" VALUES('letter',52);
INSERT INTO "sqlite_sequence" VALUES('fact',1);
INSERT INTO "sqlite_sequence" VALUES('action',13);
INSERT INTO "sqlite_sequence" VALUES('lesson',1);
INSERT INTO "sqlite_sequence" VALUES('summary',2);
INSERT INTO "sqlite_sequence" VALUES('approval',6);
INSERT INTO "sqlite_sequence" VALUES('grants',1);
INSERT INTO "sqlite_sequence" VALUES('origin',1);
INSERT INTO "sqlite_sequence" VALUES('long_result',1);
INSERT INTO "sqlite_sequence" VALUES('document',1);
INSERT INTO "sqlite_sequence" VALUES('skill',1);
INSERT INTO "sqlite_sequence" VALUES('agent',1);
INSERT INTO "sqlite_sequence" VALUES('task',1);
INSERT INTO "sqlite_sequence" VALUES('stage',1);
INSERT INTO "sqlite_sequence" VALUES('memo',2);
INSERT INTO "sqlite_sequence" VALUES('artefact',1);
INSERT INTO "sqlite_sequence" VALUES('list_item',2);
INSERT INTO "sqlite_sequence" VALUES('quiet_hours',1);
INSERT INTO "sqlite_sequence" VALUES('mark',1);
INSERT INTO "sqlite_sequence" VALUES('mute',2);
INSERT INTO "sqlite_sequence" VALUES('share',1);
INSERT INTO "sqlite_sequence" VALUES('invitation',1);
INSERT INTO "sqlite_sequence" VALUES('link',1);
INSERT INTO "sqlite_sequence" VALUES('quota',1);
INSERT INTO "sqlite_sequence" VALUES('credentials',1);
INSERT INTO "sqlite_sequence" VALUES('connection',1);
INSERT INTO "sqlite_sequence" VALUES('ban',1);
INSERT INTO "sqlite_sequence" VALUES('synced',23);
INSERT INTO "sqlite_sequence" VALUES('tombstone',1);
INSERT INTO "sqlite_sequence" VALUES('schedule',1);
COMMIT;
